// Runs in the page, before its own scripts: a user who never hesitates. It knows neither
// application, and tells the bench when things happen, by a clock that outlasts a page load.
// oxlint-disable-next-line no-unused-vars -- The bench appends the call.
function actAsUser({ phone, password, typingMs, lastRow }) {
  const now = () => performance.timeOrigin + performance.now();
  const tell = (event, at = now()) => console.debug(JSON.stringify({ event, at }));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  function once(find) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const found = find();
        if (found) {
          observer.disconnect();
          resolve(painted().then(() => found));
        }
      });
      observer.observe(document, { childList: true, characterData: true, subtree: true });
    });
  }

  function type(input, text) {
    Reflect.set(HTMLInputElement.prototype, 'value', text, input);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }

  async function logIn({ form }) {
    tell('form');
    const [first, second] = form.querySelectorAll('input');
    type(first, phone);
    type(second, password);
    await new Promise((done) => setTimeout(done, typingMs));
    tell('submitted');
    form.requestSubmit();
  }

  const send = window.fetch;
  window.fetch = (request, options) => {
    if (new URL(request.url ?? request, location.href).pathname.startsWith('/api/login')) {
      tell('sent');
    }
    return send(request, options);
  };

  tell('start', performance.timeOrigin);
  void once(() => document.querySelector('input[type=password]')).then(logIn);
  void once(() => document.querySelector('tbody')?.textContent.includes(lastRow)).then(() =>
    tell('rows'),
  );
}
