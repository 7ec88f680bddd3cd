package apple

import (
	"iter"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protobuf message. A field that is missing, or lies behind damage, reads as zero.
type message []byte

// value is a field's content: a scalar, or else bytes.
type value struct {
	scalar uint64
	bytes  message
}

func (m message) values(field protowire.Number) iter.Seq[value] {
	return func(yield func(value) bool) {
		for rest := m; len(rest) > 0; {
			number, wireType, tagLength := protowire.ConsumeTag(rest)
			if tagLength < 0 {
				return
			}
			rest = rest[tagLength:]
			var v value
			var length int
			switch wireType {
			case protowire.VarintType:
				v.scalar, length = protowire.ConsumeVarint(rest)
			case protowire.Fixed64Type:
				v.scalar, length = protowire.ConsumeFixed64(rest)
			case protowire.BytesType:
				v.bytes, length = protowire.ConsumeBytes(rest)
			default:
				length = protowire.ConsumeFieldValue(number, wireType, rest)
			}
			if length < 0 || number == field && !yield(v) {
				return
			}
			rest = rest[length:]
		}
	}
}

func (m message) first(field protowire.Number) value {
	for v := range m.values(field) {
		return v
	}
	return value{}
}

// all yields the messages of a repeated field.
func (m message) all(field protowire.Number) iter.Seq[message] {
	return func(yield func(message) bool) {
		for v := range m.values(field) {
			if !yield(v.bytes) {
				return
			}
		}
	}
}

// at follows a path of fields into nested messages.
func (m message) at(path ...protowire.Number) message {
	for _, field := range path {
		m = m.first(field).bytes
	}
	return m
}

func (m message) number(field protowire.Number) uint64 { return m.first(field).scalar }

func (m message) double(field protowire.Number) float64 { return math.Float64frombits(m.number(field)) }

func (m message) text(field protowire.Number) string { return string(m.at(field)) }

// target is the object that a reference names.
func (m message) target() objectID { return objectID(m.number(1)) }
