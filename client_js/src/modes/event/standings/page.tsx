export const StandingsPage = (_: { code: string }) => null;
