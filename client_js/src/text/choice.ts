/** The code for the first of these tags that has one: `pt-BR` is given `pt-BR`, or else `pt`. */
export function firstOffered(tags: readonly (string | null)[], codes: string[]) {
  const wanted = tags.flatMap((given) => {
    const tag = (given ?? "").trim().toLowerCase().replaceAll("_", "-");
    return [tag, tag.replace(/-.*/, "")];
  });
  return wanted.map((tag) => codes.find((code) => code.toLowerCase() === tag)).find(Boolean);
}
