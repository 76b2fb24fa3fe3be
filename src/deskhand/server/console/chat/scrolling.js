// A conversation stays scrolled to its end.

/** Follow growing content until the reader scrolls up. Returns a function that goes back to following. */
export function keepAtEnd(scroller, content, signal) {
  let following = true;
  let top = 0;
  const follow = () => following && content.firstChild && scroller.scrollTo(0, scroller.scrollHeight);
  scroller.addEventListener("scroll", () => {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
    following = atEnd || (following && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  });
  const observer = new ResizeObserver(follow);
  observer.observe(content);
  signal.addEventListener("abort", () => observer.disconnect());
  return () => {
    following = true;
    follow();
  };
}
