export const say = {
  name: "Event",
  titles: { create: "Run an event", standings: "Standings" },
  refused: "Can't open this event",
  removed: "The organiser has removed you from this event.",
};
