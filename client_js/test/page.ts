// The few globals that components read as they load. Import this before any of them.
const location = new URL("http://race.test/");
Object.assign(globalThis, { location, history: {}, document: { baseURI: location.href } });
globalThis.navigator ??= {};
