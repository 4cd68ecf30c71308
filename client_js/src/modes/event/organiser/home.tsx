export const EventsOnHome = () => null;
