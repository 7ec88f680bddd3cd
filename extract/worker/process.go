package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"garage/extract"
	"garage/internal/corpus"
)

const (
	startTimeout = 30 * time.Second
	memoryPoll   = 50 * time.Millisecond
	lowPriority  = 15
)

// process is the parent's side of one worker.
type process struct {
	command  *exec.Cmd
	pipe     io.Closer
	requests *gob.Encoder
	// replies closes when the worker stops talking, and exited once it has been reaped.
	replies chan reply
	exited  chan struct{}
	idle    *time.Timer
	jobs    int
}

// StartError means that no worker can be had, whatever the file.
type StartError struct{ Problem string }

func (e *StartError) Error() string { return e.Problem }

func start(ctx context.Context, program Program) (*process, error) {
	p, err := spawn(program)
	remedy := strings.TrimSuffix("; "+program.Remedy, "; ")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &StartError{program.Path + " is missing" + remedy}
	} else if err != nil {
		return nil, &StartError{err.Error()}
	}
	var problem string
	select {
	case <-ctx.Done():
		p.kill()
		return nil, ctx.Err()
	case <-time.After(startTimeout):
		problem = program.Path + " does not answer"
	case hello, answered := <-p.replies:
		switch {
		case !answered:
			problem = program.Path + " does not start" + remedy
		case hello.Problem != "":
			problem = hello.Problem
		case hello.Revision != extract.RegistryRevision():
			problem = program.Path + " is from another build of Garage; install both programs together, and restart the daemon"
		default:
			return p, nil
		}
	}
	p.kill()
	return nil, &StartError{problem}
}

func spawn(program Program) (*process, error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirRequests.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer theirReplies.Close()

	command := exec.Command(program.Path, append([]string{Argument}, program.Arguments...)...)
	command.ExtraFiles, command.Dir, command.Env = []*os.File{theirRequests, theirReplies}, "/", append(os.Environ(), program.Environment...)
	// In a group of its own, it does not get the terminal's Ctrl-C, which would look like a crash.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, errors.Join(err, requests.Close(), replies.Close())
	}
	if program.LowPriority {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, lowPriority) // It fails only if the priority is lower already.
	}
	p := &process{command: command, pipe: requests, requests: gob.NewEncoder(requests), replies: make(chan reply), exited: make(chan struct{})}
	go p.receive(replies)
	return p, nil
}

func (p *process) receive(pipe *os.File) {
	defer close(p.exited)
	defer pipe.Close()
	for decoder := gob.NewDecoder(pipe); ; {
		var r reply
		if decoder.Decode(&r) != nil {
			break
		}
		p.replies <- r
	}
	close(p.replies)
	_ = p.command.Wait() // ProcessState says how it ended.
}

// kill waits until the process is gone. Neither step can fail but for a process that has already ended.
func (p *process) kill() {
	_ = p.command.Process.Kill()
	_ = p.pipe.Close()
	for range p.replies {
		// Draining lets receive finish.
	}
	<-p.exited
}

// run does one job. The process can take another only if reusable is true.
func (p *process) run(ctx context.Context, j job, blob corpus.Blob, limits Limits) (extraction *corpus.Extraction, reusable bool, err error) {
	if err := p.sendBlock(&j, blob, 0); err != nil {
		return nil, false, err
	}
	stalled, memory := time.NewTimer(limits.Stall), time.NewTicker(memoryPoll)
	defer memory.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, false, ctx.Err()
		case <-stalled.C:
			return nil, false, corpus.Refuse(corpus.Failed, "reading it made no progress within the limit of %v", limits.Stall)
		case <-memory.C:
			if residentBytes(p.command.Process.Pid) > limits.Memory {
				return nil, false, corpus.Refuse(corpus.Failed, "reading it took more than the limit of %d MiB of memory", limits.Memory>>20)
			}
		case r, talking := <-p.replies:
			switch {
			case !talking:
				return nil, false, p.causeOfDeath()
			case r.Kind == alive:
				stalled.Reset(limits.Stall)
			case r.Kind == wantBlock:
				if err := p.sendBlock(nil, blob, r.Block); err != nil {
					return nil, false, err
				}
			case r.Refusal != nil:
				return nil, true, r.Refusal
			case r.Extraction == nil:
				return nil, false, errors.New(r.Problem)
			default:
				return r.Extraction, true, nil
			}
		}
	}
}

// sendBlock returns only errors of the blob. A worker that has died shows in its replies.
func (p *process) sendBlock(j *job, blob corpus.Blob, number int64) error {
	data := make([]byte, min(blockBytes, blob.Size()-number*blockBytes))
	if n, err := blob.Reader().ReadAt(data, number*blockBytes); n < len(data) {
		return err
	}
	_ = p.requests.Encode(request{Job: j, Block: data})
	return nil
}

// causeOfDeath blames the file for a crash, but not for a signal from outside, so that such a file is tried again.
func (p *process) causeOfDeath() error {
	<-p.exited
	status, _ := p.command.ProcessState.Sys().(syscall.WaitStatus)
	if signal := status.Signal(); signal == syscall.SIGKILL || signal == syscall.SIGTERM || signal == syscall.SIGHUP || signal == syscall.SIGINT {
		return fmt.Errorf("the process that read it was stopped (%v)", signal)
	}
	return corpus.Refuse(corpus.Failed, "the process that read it crashed (%v)", p.command.ProcessState)
}
