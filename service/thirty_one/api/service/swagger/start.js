// Swagger UI shows an answer only once it has ended, so trying the stream would seem to hang.
const STREAM_WARNING =
  "The stream cannot be tried here, because this page shows an answer only once it has ended. " +
  "Use curl --no-buffer, or try GET /v1/games/{id}/events, which gives the same updates.";

const warnAboutTheStream = {
  wrapComponents: {
    parameters:
      (Parameters, { React }) =>
      (props) => {
        if (props.operation.get("operationId") !== "streamEvents") return React.createElement(Parameters, props);
        return React.createElement(
          React.Fragment,
          null,
          React.createElement(
            "div",
            { className: "opblock-description-wrapper", role: "note" },
            React.createElement("p", null, React.createElement("strong", null, STREAM_WARNING)),
          ),
          React.createElement(Parameters, { ...props, allowTryItOut: false }),
        );
      },
  },
};

// Credentials are kept in memory alone. This removes any that the page has stored in the past.
if (/adminKey|accountToken|seatToken/.test(localStorage.authorized)) localStorage.removeItem("authorized");

const root = document.getElementById("docs");
SwaggerUIBundle({
  url: root.dataset.spec,
  domNode: root,
  deepLinking: true,
  validatorUrl: null,
  plugins: [warnAboutTheStream],
});
