/** A seed or a fingerprint, in a description list. */
export function ProofRow({ term, digits }: { term: string; digits: string | null }) {
  return (
    <>
      <dt>{term}</dt>
      <dd class="digits" translate={false}>
        {digits}
      </dd>
    </>
  );
}
