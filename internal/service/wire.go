package service

import (
	"context"
	"errors"
	"fmt"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/store"
)

// jsonCodec makes the API's JSON the same as the CLI's, and refuses a field that it does not know.
type jsonCodec string

func (c jsonCodec) Name() string { return string(c) }

func (jsonCodec) Marshal(message any) ([]byte, error) {
	return api.JSON.Marshal(message.(proto.Message))
}

func (jsonCodec) Unmarshal(data []byte, message any) error {
	if err := protojson.Unmarshal(data, message.(proto.Message)); err != nil {
		return fmt.Errorf("the request is not valid: %w", err)
	}
	return nil
}

// errorCodes gives the handlers' errors their codes.
type errorCodes struct{}

func (errorCodes) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		response, err := next(ctx, request)
		return response, withCode(err)
	}
}

func (errorCodes) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, conn connect.StreamingHandlerConn) error { return withCode(next(ctx, conn)) }
}

func (errorCodes) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return next
}

func withCode(err error) error {
	if _, coded := errors.AsType[*connect.Error](err); coded || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	code := connect.CodeInternal
	mistake, isMistake := errors.AsType[*corpus.UserError](err)
	switch {
	case isMistake && mistake.Mistake == corpus.NotFound:
		code = connect.CodeNotFound
	case isMistake:
		code = connect.CodeInvalidArgument
	case errors.Is(err, store.ErrNeedsMigration), errors.Is(err, store.ErrIncompatible):
		code = connect.CodeFailedPrecondition
	case errors.Is(err, store.ErrUnreachable):
		code = connect.CodeUnavailable
	case store.IsDisconnect(err):
		code, err = connect.CodeUnavailable, fmt.Errorf("%w: %w", store.ErrUnreachable, err)
	}
	return connect.NewError(code, errors.New(corpus.Printable(err.Error())))
}
