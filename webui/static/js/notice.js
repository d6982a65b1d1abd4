let timer;

export function notify(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 6000);
}
