package pdfium

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"unicode/utf16"

	gopdfium "github.com/klippa-app/go-pdfium"
	"github.com/samyfodil/wazy/api"
)

// ErrTrap says that PDFium crashed, or ran out of the memory that it is allowed.
var ErrTrap = errors.New("the PDF reader crashed or ran out of memory")

// word is an argument or a result of PDFium's C interface: a handle, an address, a flag or a count.
type word = uint32

type function interface {
	CallWithStack(ctx context.Context, stack []uint64) error
}

type fileAccessor interface {
	CreateFileAccessReader(size int64, reader io.ReadSeeker) (address *uint64, id *uint32, err error)
}

// module is one instance of PDFium. After a trap, err is set and every call returns zero.
//
// It calls the exports directly. The library's typed interface keeps a UUID for each object that it is asked
// about until the instance ends, and finding a page's pictures asks about all of them.
type module struct {
	instance  gopdfium.Pdfium
	exports   reflect.Value
	memory    api.Memory
	functions map[string]function
	literals  map[string]word
	stack     [12]uint64
	// out is room for the numbers that a call returns by address, and buffer for longer results.
	out, buffer word
	bufferSize  int
	err         error
}

const outSize = 64

func newModule() (*module, error) {
	pool, err := sharedPool()
	if err != nil {
		return nil, fmt.Errorf("compile the PDF reader: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, fmt.Errorf("start the PDF reader: %w", err)
	}
	m := &module{instance: instance, functions: map[string]function{}, literals: map[string]word{}}
	// The types of these members are internal to the library, so an interface cannot name them.
	m.exports = reflect.ValueOf(instance.GetImplementation()).Elem().FieldByName("Module")
	m.memory = m.exports.MethodByName("Memory").Call(nil)[0].Interface().(api.Memory)
	m.out = m.allocate(outSize)
	return m, nil
}

// close frees the memory, and with it every handle. The instance ends even if its cleanup fails.
func (m *module) close() { _ = m.instance.Close() }

// fileAccess returns an FPDF_FILEACCESS that reads on demand.
func (m *module) fileAccess(file io.ReadSeeker, size int64) word {
	address, _, err := m.instance.GetImplementation().(fileAccessor).CreateFileAccessReader(size, file)
	if err != nil {
		m.err = ErrTrap
		return 0
	}
	return word(*address)
}

func (m *module) function(name string) function {
	f, ok := m.functions[name]
	if !ok {
		f = m.exports.MethodByName("ExportedFunction").Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(function)
		m.functions[name] = f
	}
	return f
}

func (m *module) call(name string, args ...word) word {
	for i, arg := range args {
		m.stack[i] = uint64(arg)
	}
	return m.run(name)
}

// callWide is call for functions that take a double.
func (m *module) callWide(name string, args ...uint64) word {
	copy(m.stack[:], args)
	return m.run(name)
}

func (m *module) run(name string) word {
	if m.err == nil && m.function(name).CallWithStack(context.Background(), m.stack[:]) == nil {
		return word(m.stack[0])
	}
	m.err = ErrTrap
	return 0
}

// number is call for functions that return a signed integer.
func (m *module) number(name string, args ...word) int { return int(int32(m.call(name, args...))) }

func (m *module) allocate(size int) word {
	address := m.call("malloc", word(size))
	if address == 0 {
		m.err = ErrTrap
	}
	return address
}

// room returns the address of at least size bytes, which the next use overwrites.
func (m *module) room(size int) word {
	if size > m.bufferSize {
		m.call("free", m.buffer)
		m.bufferSize = max(size, 64<<10)
		m.buffer = m.allocate(m.bufferSize)
	}
	return m.buffer
}

// view returns the module's own bytes, which are valid until the next call.
func (m *module) view(address word, size int) []byte {
	if m.err != nil {
		return nil
	}
	data, _ := m.memory.Read(address, uint32(size))
	return data
}

// literal returns the address of a C string.
func (m *module) literal(text string) word {
	address, ok := m.literals[text]
	if !ok {
		address = m.allocate(len(text) + 1)
		copy(m.view(address, len(text)+1), text+"\x00")
		m.literals[text] = address
	}
	return address
}

// outWord, outFloat and outDouble read the nth value of their type from out.
func (m *module) outWord(n word) word {
	value, _ := m.memory.ReadUint32Le(m.out + 4*n)
	return value
}

func (m *module) outFloat(n word) float64 { return float64(math.Float32frombits(m.outWord(n))) }

func (m *module) outDouble(n word) float64 {
	value, _ := m.memory.ReadFloat64Le(m.out + 8*n)
	return value
}

// maxStringBytes bounds a title, a comment or a field's value. A longer one reads as empty.
const maxStringBytes = 16 << 20

// text calls a function whose last two parameters are a buffer for UTF-16 and its size, and that returns the size needed.
func (m *module) text(name string, args ...word) string {
	fill := func(size int) int {
		buffer := m.room(size)
		return m.number(name, append(args, buffer, word(m.bufferSize))...)
	}
	size := fill(1)
	if size <= 0 || size > maxStringBytes {
		return ""
	}
	if size > m.bufferSize {
		fill(size)
	}
	return m.bufferText(size / 2)
}

func (m *module) bufferText(count int) string {
	data := m.view(m.buffer, 2*count)
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return strings.Trim(string(utf16.Decode(units)), "\x00 \t\r\n")
}
