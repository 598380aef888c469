// Runs in the page, before its own scripts: a user who never hesitates. It knows neither
// application, and notes when things happen, by a clock that outlasts a page load. An alert hands
// the times to the bench.
// oxlint-disable-next-line no-unused-vars -- The bench appends the call.
function actAsUser({ phone, password, typingMs, lastRow, token }) {
  const now = () => performance.timeOrigin + performance.now();
  function note(event, at = now()) {
    const earlier = JSON.parse(sessionStorage.getItem('times'));
    sessionStorage.setItem('times', JSON.stringify({ [event]: at, ...earlier }));
  }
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
    note('form');
    const [first, second] = form.querySelectorAll('input');
    type(first, phone);
    type(second, password);
    await new Promise((done) => setTimeout(done, typingMs));
    note('submitted');
    form.requestSubmit();
  }

  const send = window.fetch;
  window.fetch = (request, options) => {
    if (new URL(request.url ?? request, location.href).pathname.startsWith('/api/login')) {
      note('sent');
    }
    return send(request, options);
  };

  if (token) {
    localStorage.setItem('token', JSON.stringify(token));
  }
  note('start', performance.timeOrigin);
  void once(() => document.querySelector('input[type=password]')).then(logIn);
  void once(() => document.querySelector('tbody')?.textContent.includes(lastRow)).then(() => {
    note('rows');
    alert(sessionStorage.getItem('times'));
  });
}
