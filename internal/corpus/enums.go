// Package corpus holds the nouns that every layer shares. It does no I/O.
package corpus

import (
	"fmt"
	"slices"
	"strings"
)

// Outcome is what became of an item the last time it was looked at.
type Outcome uint8

// The outcomes. Each but Indexed comes with a reason.
const (
	Indexed Outcome = iota + 1
	NoText
	Rejected
	Failed
	Encrypted
	Placeholder
	Unsupported
	Waiting
)

var outcomeNames = []string{"indexed", "no_text", "rejected", "failed", "encrypted", "placeholder", "unsupported", "waiting"}

func (o Outcome) String() string { return nameOf(outcomeNames, o) }

// KeepsLastText reports whether the outcome says nothing of the content, so the last good text stays searchable.
func (o Outcome) KeepsLastText() bool { return o == Failed || o == Placeholder || o == Waiting }

// ParseOutcome is the inverse of Outcome.String.
func ParseOutcome(name string) (Outcome, error) { return parse[Outcome]("outcome", outcomeNames, name) }

// Class decides who may see an item and how it is versioned.
type Class uint8

// The classes.
const (
	Document Class = iota + 1
	Code
	Communication
)

var classNames = []string{"document", "code", "communication"}

func (c Class) String() string { return nameOf(classNames, c) }

// ParseClass is the inverse of Class.String.
func ParseClass(name string) (Class, error) { return parse[Class]("class", classNames, name) }

// Trust is how close an item is to the owner.
type Trust uint8

// The trust tiers. An item without evidence is Reference, which credits nobody.
const (
	Authored Trust = iota + 1
	Reference
	Received
)

var trustNames = []string{"authored", "reference", "received"}

func (t Trust) String() string { return nameOf(trustNames, t) }

// ParseTrust is the inverse of Trust.String.
func ParseTrust(name string) (Trust, error) { return parse[Trust]("trust tier", trustNames, name) }

// Kind is where an item lies.
type Kind uint8

// The kinds. A Member lies inside a container, such as a ZIP file.
const (
	Folder Kind = iota + 1
	File
	Member
)

var kindNames = []string{"folder", "file", "member"}

func (k Kind) String() string { return nameOf(kindNames, k) }

// ParseKind is the inverse of Kind.String.
func ParseKind(name string) (Kind, error) { return parse[Kind]("kind", kindNames, name) }

// CommentKind tells a remark from a tracked change.
type CommentKind uint8

// The kinds of comment.
const (
	Remark CommentKind = iota + 1
	Insertion
	Deletion
)

var commentKindNames = []string{"comment", "insertion", "deletion"}

func (k CommentKind) String() string { return nameOf(commentKindNames, k) }

// ParseCommentKind is the inverse of CommentKind.String.
func ParseCommentKind(name string) (CommentKind, error) {
	return parse[CommentKind]("kind of comment", commentKindNames, name)
}

// nameOf gives the zero value, which stands for "none", an empty name.
func nameOf[E ~uint8](names []string, value E) string {
	if value == 0 || int(value) > len(names) {
		return ""
	}
	return names[value-1]
}

func parse[E ~uint8](what string, names []string, name string) (E, error) {
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown %s %q: use one of %s", what, name, strings.Join(names, ", "))
	}
	return E(i + 1), nil
}
