const KEPT_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function download(file: File): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
