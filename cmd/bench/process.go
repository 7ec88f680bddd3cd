package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// stopPatience is how long a process may take to stop before it is killed.
const stopPatience = 30 * time.Second

// program is a command line, with what it adds to the environment.
type program struct {
	args, env []string
}

// process is a started program. Its owner calls wait or stop.
type process struct {
	*exec.Cmd
	cancel context.CancelFunc
	exited chan struct{}
	// elapsed and err are set before exited is closed.
	elapsed time.Duration
	err     error
}

// start runs the program until ctx ends, and then asks it to stop. A nil stdin or stdout is the null device.
func (p program) start(ctx context.Context, stdin, stdout *os.File) (*process, error) {
	// Through a pipe, reading a talkative program's log would take processor time from it.
	log, err := unnamedFile()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, p.args[0], p.args[1:]...)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), p.env...), log, stopPatience
	if stdin != nil {
		cmd.Stdin = stdin
	}
	if stdout != nil {
		cmd.Stdout = stdout
	}
	// In a group of its own it misses Ctrl-C, and so gets one signal, which lets it stop in order.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	began := time.Now()
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, errors.Join(err, log.Close())
	}
	started := &process{Cmd: cmd, cancel: cancel, exited: make(chan struct{})}
	go func() {
		defer close(started.exited)
		defer log.Close()
		defer cancel()
		err := cmd.Wait()
		if started.elapsed = time.Since(began); err != nil {
			started.err = fmt.Errorf("%s: %w: %s", filepath.Base(p.args[0]), err, lastLine(log))
		}
	}()
	return started, nil
}

func (p *process) wait() error {
	<-p.exited
	return p.err
}

func (p *process) stop() {
	p.cancel()
	<-p.exited
}

// cpu is the user and system time of an ended process, and of all the descendants that were waited for.
func (p *process) cpu() time.Duration { return p.ProcessState.UserTime() + p.ProcessState.SystemTime() }

// run waits for the program, and returns what it printed and its wall time.
func (p program) run(ctx context.Context) (output []byte, elapsed time.Duration, err error) {
	output, ended, err := p.finish(ctx)
	if err != nil {
		return nil, 0, err
	}
	return output, ended.elapsed, nil
}

// finish is like run, but returns the ended process.
func (p program) finish(ctx context.Context) (output []byte, ended *process, err error) {
	stdout, err := unnamedFile()
	if err != nil {
		return nil, nil, err
	}
	defer stdout.Close()
	started, err := p.start(ctx, nil, stdout)
	if err != nil {
		return nil, nil, err
	}
	if err := started.wait(); err != nil {
		return nil, nil, err
	}
	output, err = contentOf(stdout)
	return output, started, err
}

// converse starts the program with pipes to its input and from its output. Stopping it closes both.
func (p program) converse(ctx context.Context) (*conversation, error) {
	stdin, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer stdout.Close()
	started, err := p.start(ctx, stdin, stdout)
	if err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	return &conversation{started, input, output}, nil
}

type conversation struct {
	*process
	input, output *os.File
}

func (c *conversation) stop() {
	defer c.input.Close()
	defer c.output.Close()
	c.process.stop()
}

// explain stops the program and adds its last words to an error in talking to it.
func (c *conversation) explain(err error) error {
	c.stop()
	return errors.Join(err, c.err)
}

func lastLine(log *os.File) string {
	content, _ := contentOf(log)
	text := strings.TrimSpace(string(content))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
