
// Barkade: appended to simcord's app.js, whose `actions`, `composer` and `state` it uses.
// simcord ignores Enter until the bot has dealt with the previous message. In a race people type
// faster than that, so messages wait in line here, and the box is free for the next at once.
{
  const waiting = [];

  const sendNext = () => {
    syncActionContext();
    const next = waiting.findIndex((message) => message.viewerId === state.viewerId);
    if (next < 0 || actions.admissionBlocked()) return;
    const [{ content, replyToId }] = waiting.splice(next, 1);
    const body = { target_id: state.targetId, content, reply_to_id: replyToId };
    // With no draft's version, the receipt does not clear what has been typed since.
    actions.dispatch("send_message", body, { draftVersion: -1, composerModeVersion: -1 });
  };

  document.addEventListener("submit", (event) => {
    const box = composer.input();
    const { editTargetId, replyToId } = composer.report();
    const isChat = event.target.id === "channel-composer" && box instanceof HTMLTextAreaElement;
    if (!isChat || editTargetId || !box.value.trim()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    waiting.push({ content: box.value, replyToId, viewerId: state.viewerId });
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (replyToId) composer.cancelMode();
    sendNext();
  }, true);

  setInterval(() => waiting.length && sendNext(), 25);
}
