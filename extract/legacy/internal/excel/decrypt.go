package excel

import (
	"bytes"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"encoding/binary"
	"hash"
	"slices"

	"garage/extract/internal/ole"
)

// defaultPassword, here in UTF-16, is the published one with which Excel encrypts a workbook that is only
// protected against changes. Such a workbook opens without a prompt.
const defaultPassword = "V\x00e\x00l\x00v\x00e\x00t\x00S\x00w\x00e\x00a\x00t\x00s\x00h\x00o\x00p\x00"

// scheme is one of the two ways in which Excel derives RC4 keys.
type scheme struct {
	newHash  func() hash.Hash
	secret   []byte
	keyBytes int
	// verifier is 16 bytes and their hash, encrypted.
	verifier []byte
}

func (s scheme) sum(parts ...[]byte) []byte {
	h := s.newHash()
	h.Write(slices.Concat(parts...))
	return h.Sum(nil)
}

// xor encrypts or decrypts the start of a block.
func (s scheme) xor(block int, data []byte) {
	key := s.sum(s.secret, binary.LittleEndian.AppendUint32(nil, uint32(block)))[:s.keyBytes]
	if s.keyBytes == 5 {
		key = append(key, make([]byte, 11)...)
	}
	cipher, _ := rc4.NewCipher(key) // The length is valid.
	cipher.XORKeyStream(data, data)
}

func schemeOf(header ole.Bytes) (s scheme, ok bool) {
	const rc4Method, saltBytes = 1, 16
	if header.U16(2) == 1 {
		s = scheme{newHash: md5.New, keyBytes: md5.Size, verifier: slices.Clone(header.Slice(22, 32))}
		salted := slices.Concat(s.sum([]byte(defaultPassword))[:5], header.Slice(6, saltBytes))
		s.secret = s.sum(bytes.Repeat(salted, 16))[:5]
	} else {
		salt := header.From(14 + header.U32(10) + 4)
		s = scheme{newHash: sha1.New, keyBytes: min(max(header.U32(30)/8, 5), 16)}
		s.secret = s.sum(salt.Slice(0, saltBytes), []byte(defaultPassword))
		s.verifier = slices.Concat(salt.Slice(saltBytes, 16), salt.Slice(saltBytes+20, sha1.Size))
	}
	s.xor(0, s.verifier)
	return s, header.U16(0) == rc4Method && len(s.verifier) > 16 && bytes.Equal(s.sum(s.verifier[:16]), s.verifier[16:])
}

// decrypt decrypts the records from an offset on, in place, and reports whether the default password fits.
func decrypt(stream, header ole.Bytes, from int) bool {
	const blockBytes = 1024
	s, ok := schemeOf(header)
	if !ok {
		return false
	}
	plain := slices.Clone(stream)
	for at := 0; at < len(plain); at += blockBytes {
		s.xor(at/blockBytes, plain.Slice(at, blockBytes))
	}
	// Headers and a few values are stored in the clear, though they use up their part of the key stream.
	for at := from; at < len(stream); at += headerBytes + stream.U16(at+2) {
		start, end := at+headerBytes, at+headerBytes+stream.U16(at+2)
		switch recordType(stream.U16(at)) {
		case startOfStream, filePassword:
			continue
		case sheetEntry:
			start += 4
		}
		copy(stream.Slice(start, end-start), plain.From(start))
	}
	return true
}
