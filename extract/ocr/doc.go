// Package ocr reads the text in pictures with Tesseract.
//
// A picture is first searched, without Tesseract, for rows of marks that look like lines of text. Most photos end
// there. A few lines are then read to learn which way is up, the page is read upright and at a good size, and lines
// that the page's layout analysis passed over are read one by one.
//
// The Engine needs cgo, and OMP_THREAD_LIMIT=1 in the environment from the start.
// Build with the tag nodynamic: without it the HEIC decoder prefers the system's libheif, through a binding that
// never frees a decoded picture.
package ocr
