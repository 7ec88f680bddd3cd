package pdfium

import (
	"cmp"
	"iter"
	"math"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
)

const (
	// maxMarkedLines bounds the cost of quoting what an annotation marks.
	maxMarkedLines = 12
	passwordFlag   = 1 << 13
)

// Annotation is a remark, a form field or an attached file on a page.
type Annotation struct {
	page    *Page
	handle  word
	subtype enums.FPDF_ANNOTATION_SUBTYPE
}

// Annotations yields each with its index, leaving out links and the pop-ups that repeat a remark.
// An annotation is valid until the next is yielded.
func (p *Page) Annotations() iter.Seq2[int, Annotation] {
	return func(yield func(int, Annotation) bool) {
		for i := range p.number("FPDFPage_GetAnnotCount", p.handle) {
			handle := p.call("FPDFPage_GetAnnot", p.handle, word(i))
			subtype := enums.FPDF_ANNOTATION_SUBTYPE(p.call("FPDFAnnot_GetSubtype", handle))
			skip := handle == 0 || subtype == enums.FPDF_ANNOT_SUBTYPE_LINK || subtype == enums.FPDF_ANNOT_SUBTYPE_POPUP
			more := skip || yield(i, Annotation{p, handle, subtype})
			p.call("FPDFPage_CloseAnnot", handle)
			if !more {
				return
			}
		}
	}
}

// Entry returns a string or a name from the annotation's dictionary, such as "Contents".
func (a Annotation) Entry(key string) string {
	return a.page.text("FPDFAnnot_GetStringValue", a.handle, a.page.literal(key))
}

// Answers returns the index of the annotation that this one replies to, or -1.
func (a Annotation) Answers() int {
	p := a.page
	parent := p.call("FPDFAnnot_GetLinkedAnnot", a.handle, p.literal("IRT"))
	if parent == 0 {
		return -1
	}
	defer p.call("FPDFPage_CloseAnnot", parent)
	return p.number("FPDFPage_GetAnnotIndex", p.handle, parent)
}

// MarkedText returns the words that are highlighted, underlined or struck out.
func (a Annotation) MarkedText() string {
	p := a.page
	var lines []string
	for i := range min(p.number("FPDFAnnot_CountAttachmentPoints", a.handle), maxMarkedLines) {
		p.call("FPDFAnnot_GetAttachmentPoints", a.handle, word(i), p.out)
		corner := func(n word) Point { return Point{p.outFloat(2 * n), p.outFloat(2*n + 1)} }
		box := boxAround(corner(0), corner(1), corner(2), corner(3))
		// A mark tends to touch the lines above and below.
		const capacity, margin = 1000, 0.2
		inset := margin * (box.Top - box.Bottom)
		count := p.callWide("FPDFText_GetBoundedText", uint64(p.layer), math.Float64bits(box.Left), math.Float64bits(box.Top-inset),
			math.Float64bits(box.Right), math.Float64bits(box.Bottom+inset), uint64(p.room(2*capacity)), capacity)
		lines = append(lines, p.bufferText(int(min(count, capacity))))
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}

// File returns the attached file, if the annotation is one.
func (a Annotation) File() (Attachment, bool) {
	handle := a.page.call("FPDFAnnot_GetFileAttachment", a.handle)
	return Attachment{a.page.module, handle}, handle != 0
}

// Field is a filled-in part of a form.
type Field struct{ Label, Value string }

// Field returns the form field, if the annotation shows one. A password and a box that is not ticked have no value.
func (a Annotation) Field() (Field, bool) {
	if a.subtype != enums.FPDF_ANNOT_SUBTYPE_WIDGET {
		return Field{}, false
	}
	p, d := a.page, a.page.document
	if d.form == 0 {
		d.form = p.call("FPDFDOC_InitFormFillEnvironment", d.handle, p.call("FPDF_FORMFILLINFO_Create"))
	}
	// The form knows what a field inherits, but merging PDFs often leaves fields that it does not list.
	field := Field{
		Label: cmp.Or(p.text("FPDFAnnot_GetFormFieldAlternateName", d.form, a.handle),
			p.text("FPDFAnnot_GetFormFieldName", d.form, a.handle), a.Entry("TU"), a.Entry("T")),
		Value: cmp.Or(p.text("FPDFAnnot_GetFormFieldValue", d.form, a.handle), a.Entry("V")),
	}
	if field.Value == "Off" || p.call("FPDFAnnot_GetFormFieldFlags", d.form, a.handle)&passwordFlag != 0 {
		field.Value = ""
	}
	return field, true
}
