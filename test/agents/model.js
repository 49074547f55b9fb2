// A model on loopback that follows a script, one step for each request.
import { LLMock } from "@copilotkit/aimock";

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");

export const say = (content) => ({ content });
export const call = (name, input) => ({ toolCalls: [{ name, arguments: JSON.stringify(input) }] });
export const refuse = (status, message) => ({
  status,
  error: { message, type: status === 401 ? "authentication_error" : "server_error" },
});

export async function startModel() {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, logLevel: "silent" });
  const requests = [];
  let script = [];
  mock.addFixture({
    match: {},
    response(request) {
      // Each agent also asks for a title, with one tool or none.
      if ((request.tools?.length ?? 0) < 2) return say("A title");
      const heard = request.messages.map(textOf).join("\n");
      requests.push({ ...request, heard });
      const step = script.length > 1 ? script.shift() : script[0];
      return typeof step === "function" ? step(heard) : step;
    },
  });
  await mock.start();
  return {
    url: mock.url,
    requests,
    /** A step is a response, or gives one from all that the model has heard. The last step repeats. */
    play: (...steps) => void (script = steps),
    stop: () => mock.stop(),
  };
}
