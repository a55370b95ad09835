# Runs a script and samples its stacks. The arguments are the name of the samples' file, then the interpreter's own:
# a script, or -c and code that starts one. See sampler.ts for the format.
def start():
    import _thread, faulthandler, os, resource, signal, sys, time
    from itertools import accumulate, chain, islice, repeat, takewhile

    out = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    del sys.argv[:2]

    def walk(frame):
        return takewhile(bool, accumulate(chain([frame], repeat('f_back')), getattr))

    def describe(frame):
        words = ['\t%s:%d' % (one.f_code.co_filename, one.f_lineno or 0) for one in islice(walk(frame), 64)]
        # This count runs no Python code, so CPython keeps the program from recursing further meanwhile.
        return sum(map(bool, walk(frame))), ''.join(words)

    state, pause, last_depth = 'running', 0.005, 0

    def record(frames):
        nonlocal pause, last_depth
        started = time.thread_time()
        try:
            position = os.lseek(0, 0, os.SEEK_CUR)
        except OSError:
            position = -1

        depth, stack = max(map(describe, frames))
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == 'darwin' else 1024)
        os.write(out, os.fsencode('%s %d %d 0 %d%s\n' % (state, position, memory, depth, stack)))
        # Counting a deep stack must leave the program most of the time, but not so much that a descent is missed.
        pause = max(0.005, (0.2 if depth > 1.05 * last_depth else 3) * (time.thread_time() - started))
        last_depth = depth

    def watch(take_sample):
        nonlocal state
        while True:
            before = time.process_time() - time.thread_time()
            time.sleep(pause)
            state = 'waiting' if time.process_time() - time.thread_time() - before < 0.0001 else 'running'
            take_sample()

    def sample_cpython():
        # Where there are several threads, the main one has as a rule only started the one that works.
        frames = sys._current_frames()
        others = [frame for thread, frame in frames.items() if thread not in (main_thread, _thread.get_ident())]
        record(others or [frames.get(main_thread)])

    # PyPy crashes if one thread reads another's compiled frames. So a signal makes the working thread record its own.
    recording = _thread.allocate_lock()

    def sample_pypy():
        # Only a waiting main thread is woken, as it would otherwise answer in place of the one that works.
        signal.pthread_kill(main_thread if state == 'waiting' else _thread.get_ident(), signal.SIGPROF)
        with recording:
            pass

    def record_own(_, frame):
        if recording.acquire(False):
            try:
                record([frame])
            finally:
                recording.release()

    def run_with_signals(function, args, keywords=None):
        with __pypy__.thread.signals_enabled:
            function(*args, **(keywords or {}))

    main_thread, start_thread = _thread.get_ident(), _thread.start_new_thread
    if sys.implementation.name == 'cpython':
        start_thread(watch, (sample_cpython,))
        # That thread gets its turn only at a call or the end of a loop, so it would miss a line such as `if x in items`.
        # This handler runs at once.
        faulthandler.register(signal.SIGPROF, out, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, 0.005, 0.005)
    else:
        import __pypy__

        signal.signal(signal.SIGPROF, record_own)
        _thread.start_new_thread = lambda *call: start_thread(run_with_signals, call)
        start_thread(watch, (sample_pypy,))
        # PyPy counts this interval in instructions, however long each takes.
        sys.setswitchinterval(0.00001)

    namespace = globals()
    del namespace['start']
    if sys.argv[0] == '-c':
        return exec(sys.argv.pop(1), namespace)

    script = namespace['__file__'] = sys.argv[0]
    sys.path[:] = [os.path.dirname(os.path.realpath(script)), *filter(None, sys.path)]
    with open(script, 'rb') as file:
        code = compile(file.read(), script, 'exec', dont_inherit=True)
    exec(code, namespace)


start()
