/**
 * Each input fills the parameter of the same name.
 * @param {number} total
 * @param {number} people
 * @param {number} tip_percent
 */
function main(total, people, tip_percent) {
  // Whole cents, so that the shares add up exactly.
  const tip = Math.round(total * tip_percent);
  const cents = Math.round(total * 100) + tip;
  const share = Math.floor(cents / people);
  const leftOver = cents - share * people;
  console.log(`${leftOver} of ${people} pay one cent more`);

  const shares = Array.from({ length: people }, (_, index) =>
    index < leftOver ? share + 1 : share,
  );
  return {
    tip: tip / 100,
    total_with_tip: cents / 100,
    shares: shares.map((amount) => amount / 100),
  };
}
