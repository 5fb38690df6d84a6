// An SVG file holds one page. A browser prints several from one HTML document.
import { escaped } from "../svg/markup.js";
import type { PageLayout } from "./layout.js";

/** A page shrinks if a browser insists on margins, and is a millimetre short so that rounding adds no blank sheet. */
export function documentOf(pages: readonly string[], title: string, { width, height }: PageLayout["paper"]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${escaped(title)}</title>
<style>
@page { size: ${width}mm ${height}mm; margin: 0 }
body { margin: 0 }
svg { display: block; margin: auto; max-width: 100%; height: auto }
svg + svg { break-before: page }
@media print { svg { max-height: ${Math.floor(height - 1)}mm } }
@media screen { body { background: #888 } svg { margin: 1em auto } }
</style>
${pages.join("\n")}
</html>`;
}
