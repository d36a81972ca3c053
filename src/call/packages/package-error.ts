/** Why a package cannot be had, in words for the person. */
export class PackageError extends Error {}

/** A source gave no answer, so a later try may succeed. */
export class UnreachableError extends PackageError {}
