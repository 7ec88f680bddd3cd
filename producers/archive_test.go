package producers

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"garage/extract"
	"garage/internal/corpus"
)

// unpack describes each member as key=content, and ends with the outcome of any error.
func unpack(name string, data []byte) string {
	container, ok := ContainerFor(extract.Identify(name, data).Type)
	if !ok {
		return "no container"
	}
	var members []string
	for member, err := range container.Members(corpus.BlobOf(data), name) {
		var content []byte
		if err = errors.Join(err, member.Refusal); err == nil {
			var stream io.ReadCloser
			if stream, _, err = member.Open(); err == nil {
				content, err = io.ReadAll(stream)
				err = errors.Join(err, stream.Close())
			}
		}
		if refusal, refused := errors.AsType[*corpus.RefusalError](err); refused {
			content = []byte(refusal.Outcome.String())
		} else if err != nil {
			content = []byte("an error that would be retried for ever")
		}
		members = append(members, fmt.Sprintf("%s=%.40s", member.Key, content))
	}
	return strings.Join(members, " ")
}

var packedFiles = [][2]string{{"./d/a.txt", "one"}, {"d/.hidden", "x"}, {"__MACOSX/x", "x"}, {"../b.txt", "two"}, {"d/a.txt", "three"}}

const unpackedFiles = "d/a.txt=one b.txt=two .2/d/a.txt=three"

func zipped(t testing.TB, files [][2]string, flags uint16) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, file := range files {
		member, err := writer.CreateHeader(&zip.FileHeader{Name: file[0], Method: zip.Deflate, Flags: flags})
		if err == nil {
			_, err = io.WriteString(member, file[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return closed(t, writer, &out)
}

func tarred(t testing.TB, files [][2]string) []byte {
	var out bytes.Buffer
	writer := tar.NewWriter(&out)
	for _, file := range files {
		err := writer.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))})
		if _, writeErr := io.WriteString(writer, file[1]); err != nil || writeErr != nil {
			t.Fatal(err, writeErr)
		}
	}
	return closed(t, writer, &out)
}

func closed(t testing.TB, writer io.Closer, out *bytes.Buffer) []byte {
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func squeezed(t testing.TB, format string, data []byte) []byte {
	var out bytes.Buffer
	var writer io.WriteCloser = gzip.NewWriter(&out)
	var err error
	switch format {
	case "xz":
		writer, err = xz.NewWriter(&out)
	case "zst":
		writer, err = zstd.NewWriter(&out)
	}
	if _, writeErr := writer.Write(data); err != nil || writeErr != nil {
		t.Fatal(err, writeErr)
	}
	return closed(t, writer, &out)
}

func TestArchives(t *testing.T) {
	whole, zeros := zipped(t, packedFiles, 0), strings.Repeat("\x00", 16<<20)
	flipped := zipped(t, [][2]string{{"a", "some words to damage"}}, 0)
	flipped[36] ^= 1
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"a.zip", whole, unpackedFiles},
		{"no ending", whole, unpackedFiles},
		{"a.tar", tarred(t, packedFiles), unpackedFiles},
		{"a.tgz", squeezed(t, "gz", tarred(t, packedFiles)), unpackedFiles},
		{"a.tar.xz", squeezed(t, "xz", tarred(t, packedFiles)), unpackedFiles},
		{"a.tar.zst", squeezed(t, "zst", tarred(t, packedFiles)), unpackedFiles},
		{"notes.md.gz", squeezed(t, "gz", []byte("alone")), "notes.md=alone"},
		{"dos.zip", zipped(t, [][2]string{{"caf\x82\\x.txt", "one"}}, 0), "café/x.txt=one"},
		{"locked.zip", zipped(t, packedFiles[:1], zipEncrypted), "d/a.txt=encrypted"},
		{"cut.zip", whole[:len(whole)/2], "=failed"},
		{"flipped.zip", flipped, "a=failed"},
		{"cut.tar", tarred(t, packedFiles)[:1100], "d/a.txt=one =failed"},
		{"cut.txt.gz", squeezed(t, "gz", []byte("alone"))[:15], "cut.txt=failed"},
		{"bomb.txt.zst", squeezed(t, "zst", []byte("x"+zeros)), "bomb.txt=rejected"},
		{"bomb.tar.zst", squeezed(t, "zst", tarred(t, [][2]string{{".hidden", zeros}})), "=rejected"},
		{"a.7z", sevenZipped(t, "plain"), "d/a.txt=one"},
		{"locked.7z", sevenZipped(t, "locked"), "d/a.txt=encrypted"},
		{"sealed.7z", sevenZipped(t, "sealed"), "=encrypted"},
		{"cut.7z", sevenZipped(t, "plain")[:60], "=failed"},
	} {
		if got := unpack(c.name, c.data); got != c.want {
			t.Errorf("%s gives %q, want %q", c.name, got, c.want)
		}
	}
}

// sevenZipped reads an archive that 7-Zip made of d/a.txt: plain, with locked content, or with locked names too.
func sevenZipped(t *testing.T, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".7z")
	must(t, err)
	return data
}

func FuzzArchives(f *testing.F) {
	f.Add(zipped(f, packedFiles, 0))
	f.Add(squeezed(f, "gz", tarred(f, packedFiles)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := unpack("x", data); strings.Contains(got, "retried for ever") {
			t.Error(got)
		}
	})
}
