// Asks the server for a screen's figures.

/** Returns a function that asks, and that drops its earlier question if that is still open. */
export function asker() {
  let open = new AbortController();
  return async (screen, query, { onResult, onProgress, onError } = {}) => {
    open.abort();
    if (!screen) return;
    const { signal } = (open = new AbortController());
    let message = {};
    try {
      const response = await fetch(`api/${screen}?${new URLSearchParams(query)}`, { signal });
      if (!response.ok) return onError(await response.text());
      for await (message of messages(response)) {
        if (signal.aborted) return;
        if (message.error) return onError(message.error);
        if (message.progress) onProgress(message.progress);
        else onResult(message.result);
      }
    } catch (error) {
      if (signal.aborted) return;
      console.error(error);
      message = {};
    }
    if (!message.result) onError("The viewer gave no answer. Is pokereval view still running?");
  };
}

async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
