package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"garage/extract/html"
)

type notebook struct {
	worksheet
	Worksheets list[worksheet]
	Metadata   struct {
		Title   string
		Authors list[author]
	}
}

type author struct{ Name string }

type worksheet struct{ Cells list[cell] }

type cell struct {
	Type          string `json:"cell_type"`
	Level         int
	Source, Input multiline
	Outputs       list[output]
}

type output struct {
	Type       string `json:"output_type"`
	Text, HTML multiline
	Data       struct {
		Plain    multiline `json:"text/plain"`
		Markdown multiline `json:"text/markdown"`
		HTML     multiline `json:"text/html"`
	}
	Error   string `json:"ename"`
	Message string `json:"evalue"`
}

// multiline is a string, which a notebook may store as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(m))
	}
	var lines strings.Builder
	err := list[string](data).each(func(line string) error {
		lines.WriteString(line)
		return nil
	})
	*m = multiline(lines.String())
	return err
}

// list is a JSON array that is decoded one element at a time, which bounds the memory of a long one.
type list[T any] []byte

func (l *list[T]) UnmarshalJSON(data []byte) error {
	*l = bytes.Clone(data)
	return nil
}

// each stops at the first element of a wrong type, or that visit fails on.
func (l list[T]) each(visit func(T) error) error {
	if len(l) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(l))
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return nil
	}
	for decoder.More() {
		var element T
		if err := decoder.Decode(&element); err != nil {
			return err
		}
		if err := visit(element); err != nil {
			return err
		}
	}
	return nil
}

// shown is an output's text. One such as "<Figure size 640x480>" only stands in for a richer form.
func (o output) shown() []byte {
	plain := bytes.TrimSpace([]byte(cmp.Or(o.Data.Markdown, o.Data.Plain, o.Text)))
	isStandIn := o.Type != "stream" && bytes.HasPrefix(plain, []byte("<")) && bytes.HasSuffix(plain, []byte(">")) && !bytes.Contains(plain, []byte("\n"))
	switch {
	case o.Error != "":
		return []byte(o.Error + ": " + o.Message)
	case len(plain) > 0 && !isStandIn:
		return plain
	case o.Data.HTML+o.HTML != "":
		return html.Read([]byte(o.Data.HTML + o.HTML)).Text
	}
	return nil
}
