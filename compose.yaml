services:
  polyseme:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      POLYSEME_API_KEY: ${POLYSEME_API_KEY:?Choose a key, which calls must then carry}
    volumes:
      - models:/var/lib/polyseme
    # There is a worker for each of these.
    cpus: 2
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    # Long enough for the requests in hand to finish.
    stop_grace_period: 2m

volumes:
  models:
