import { counted } from "./format.ts";

export const host = {
  controls: "Host's controls",
  nowHost: "You are now the host.",
  offline: "That needs a connection. Try again once you're back.",
  linksChanged: "The room has new links. The old ones have ended.",
  keyChanged: "There is a new caster's key. The old one has ended.",

  liveViews: (count: number) => `${counted(count, "live view")} open`,
  aboutLiveView: "A live view is open: a caster sees every board as it is played.",

  /** By the `reason` of `left`. */
  putOut: {
    removed: "The host removed you from the room.",
    links_changed: "The host changed the room's links. Ask them for a new one.",
    key_changed: "The host made a new caster's key. Ask them for the new link.",
  },
  linkEnded: "That link has ended",
  watchWithoutKey: "Watch as a spectator",

  /** What an overlay's guest is called, so that the host can tell it from the people watching. */
  overlayName: "Overlay",
  people: "People",
  nobody: "Nobody else is here.",
  watching: "Watching",
  liveView: "Live view",
  seated: "Has a seat",
  racing: "In the race, and can be removed after it",
  unlisted: (count: number) => `And ${count} more who came earlier.`,
  makeHost: "Make host",
  makeHostOf: (name: string) => `Make host: ${name}`,
  handOver: (name: string) => ({
    title: "Hand the room over?",
    text: `${name} becomes the host. Only they can hand it back.`,
    answer: "Hand over",
  }),
  passingGuest:
    "A caster's view may be a passing guest. If that page is reloaded, the room goes to the first racer.",
  remove: (name: string) => `Remove ${name}`,
  removal: (name: string) => ({
    title: "Remove this person?",
    text: `${name} won't be able to come back to this room, to race or to watch.`,
    answer: "Remove for good",
  }),

  links: "Links",
  invitation: ["Invitation", "Take a seat, or watch if none is free."],
  newLinks: "New links",
  linksEnding: {
    title: "Change the room's links?",
    text: "Every link and the code stop working. Racers keep their seats. Spectators, casters and overlays are put out until you give them a new link.",
    answer: "Change links",
  },
  afterRemoval: (name: string) => ({
    title: "Change the links too?",
    text: `With the old links, ${name} can still come back as a new guest, or watch the overlay. New links keep every seat, and put out all spectators, casters and overlays.`,
    answer: "Change links",
    refusal: "Keep links",
  }),
  stillPublic:
    "This room is public, so anyone can find its new link. To stop that, set “Who can join” to “Invited only”.",
  newKey: "New caster's key",
  keyEnding: {
    title: "Make a new caster's key?",
    text: "The caster's link and overlay stop working, and whoever uses them is put out. The other links stay.",
    answer: "Make a new key",
  },
};
