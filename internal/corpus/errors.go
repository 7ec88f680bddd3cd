package corpus

import "fmt"

// Mistake is the kind of a UserError.
type Mistake uint8

// The mistakes.
const (
	Invalid Mistake = iota
	NotFound
)

// UserError is a request that cannot be met as it stands. Its message says what to do.
type UserError struct {
	Mistake Mistake
	Message string
}

func (e *UserError) Error() string { return e.Message }

// Errorf returns a UserError.
func Errorf(mistake Mistake, format string, args ...any) error {
	return &UserError{Mistake: mistake, Message: Printable(fmt.Sprintf(format, args...))}
}
