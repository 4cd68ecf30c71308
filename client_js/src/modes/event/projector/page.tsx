export const Projector = () => null;
