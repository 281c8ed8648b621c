// Hands a file to the browser. Like page.js, it has no "less than" sign, or Streamlit would drop it.
(name, base64) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}
