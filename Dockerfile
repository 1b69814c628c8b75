FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/polyseme
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE /source/
COPY space /source/space
COPY app /source/app
RUN /opt/polyseme/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home polyseme \
    && install -d -o polyseme /var/cache/polyseme /var/lib/polyseme
COPY --from=build /opt/polyseme /opt/polyseme
ENV PATH=/opt/polyseme/bin:$PATH \
    POLYSEME_HOST=0.0.0.0 \
    POLYSEME_CACHE=/var/cache/polyseme \
    POLYSEME_HOME=/var/lib/polyseme \
    NUMBA_CACHE_DIR=/var/cache/polyseme/kernels
USER 10001
RUN polyseme download
VOLUME /var/lib/polyseme
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health', timeout=3)"]
ENTRYPOINT ["polyseme"]
CMD ["serve"]
