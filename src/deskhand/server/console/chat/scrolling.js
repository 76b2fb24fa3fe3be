// Keeps a conversation scrolled to its end.

/** Scroll to the end whenever the content grows, until the user scrolls up. Return a function that resumes this. */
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
