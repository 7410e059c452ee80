// Keys that work anywhere on the page.

export function listenForKeys({ player, editor, sound, save, playFromCaret }) {
  function withControl({ key, shiftKey }, isTyping) {
    if (key.toLowerCase() === "s") return save;
    if (key === "Enter") return playFromCaret;
    if (key.toLowerCase() !== "z" || isTyping) return null;
    return () => editor.history(shiftKey ? "redo" : "undo");
  }

  function plain({ key, shiftKey, target }, isTyping) {
    if (isTyping) return key === "Escape" ? () => target.blur() : null;
    if (target.closest("[popover], select")) return null;
    const second = Math.round(player.film?.fps ?? 1);
    const stride = shiftKey ? second : 1;
    return {
      " ": target.matches("button:focus-visible") && isTabbing ? null : () => player.toggle(),
      ArrowLeft: () => player.step(-stride),
      ArrowRight: () => player.step(stride),
      PageUp: () => player.step(-second),
      PageDown: () => player.step(second),
      m: () => sound.toggleMute(),
      Home: () => player.stopAt(0),
      End: () => player.stopAt(Infinity),
    }[key];
  }

  // Space presses a button that was reached with Tab, but not one that was last clicked.
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") isTabbing = true;
    if (event.defaultPrevented || event.altKey || event.target.closest("dialog")) return;
    const choose = event.ctrlKey || event.metaKey ? withControl : plain;
    const action = choose(event, event.target.matches("textarea"));
    if (!action) return;
    event.preventDefault();
    action();
  });
}
