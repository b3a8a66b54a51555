// Signing in through the organisation's provider, and out again. Only the chat page offers it.

class AccountControl {
  #token; // the one whose visitor is shown

  /** `topic` is the one that the page's link named, which is opened again after signing in. */
  constructor(part, api, topic, onChange) {
    Object.assign(this, { part, api, onChange, tagline: part("tagline").textContent });
    part("sign-in").onclick = () => this.#attempt(() => this.#signIn(topic));
    part("sign-out").onclick = () => this.#attempt(() => this.#signOut());
  }

  /** Asks who the visitor is whenever the browser has a new token. */
  async render(isLoaded) {
    if (!isLoaded || this.#token === this.api.token.value) return;
    this.#token = this.api.token.value;
    const visitor = await this.api.json("GET", "/api/visitor").catch(() => null);
    if (!visitor) return;
    const isOwner = visitor.name === "owner";
    this.part("studio").hidden = !isOwner;
    this.part("sign-in").hidden = !visitor.can_sign_in || visitor.has_account || isOwner;
    this.part("sign-out").hidden = !visitor.can_sign_in || !visitor.has_account;
    this.part("tagline").textContent = visitor.name ? `Signed in as ${visitor.name}` : this.tagline;
  }

  async #signIn(topic) {
    const { url, secret } = await this.api.json("POST", "/api/sign-in/attempts");
    savedAttempt(this.api.base).value = { secret, topic };
    location.assign(url);
  }

  async #signOut() {
    await this.api.json("DELETE", "/api/visitor");
    this.api.token.value = null;
    location.reload();
  }

  async #attempt(work) {
    try {
      await work();
    } catch (error) {
      this.api.problem = reasonOf(error);
      this.onChange();
    }
  }
}

function savedAttempt(base) {
  return new Saved("sessionStorage", `howcome sign-in ${base}`);
}

/** What the provider has sent this tab back with, which is then taken out of the address bar. */
function takeCallback(base) {
  const query = new URLSearchParams(location.search);
  if (!query.has("state") && !query.has("error")) return null;
  const attempt = savedAttempt(base);
  const { secret, topic } = attempt.value ?? {};
  attempt.value = null;
  const hash = topic ? `#topic=${encodeURIComponent(topic)}` : "";
  history.replaceState(history.state, "", location.pathname + hash);
  const [state, code] = [query.get("state"), query.get("code")];
  if (!secret || !code) return { problem: "You were not signed in. Please try again." };
  return { path: "/api/sign-in", body: { secret, state, code } };
}
