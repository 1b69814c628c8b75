// Swagger UI, on the OpenAPI file beside this page, whatever prefix a proxy has put before both.

SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#viewer",
  tryItOutEnabled: true,
  // Colouring a vector's thousands of numbers would freeze the page.
  syntaxHighlight: false,
  validatorUrl: null,
});
