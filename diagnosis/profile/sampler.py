# Runs a script and samples its stacks. The arguments are the name of the samples' file, then the interpreter's own:
# a script, or -c and code that starts one. See sampler.ts for the format.
def start():
    import _thread, faulthandler, os, resource, signal, sys, time

    out = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    del sys.argv[:2]

    def describe(frame):
        words, depth = [], 0
        while frame is not None:
            if depth < 64:
                words.append('\t%s:%d' % (frame.f_code.co_filename, frame.f_lineno or 0))
            frame, depth = frame.f_back, depth + 1
        return depth, ''.join(words)

    def watch():
        pause, last_depth = 0.005, 0
        while True:
            before = time.process_time() - time.thread_time()
            time.sleep(pause)
            started = time.thread_time()
            state = 'waiting' if time.process_time() - started - before < 0.0001 else 'running'
            try:
                position = os.lseek(0, 0, os.SEEK_CUR)
            except OSError:
                position = -1

            # Where there are several threads, the main one has as a rule only started the one that works.
            frames = sys._current_frames()
            others = [frame for thread, frame in frames.items() if thread not in (main_thread, _thread.get_ident())]
            depth, stack = max(map(describe, others or [frames.get(main_thread)]))
            del frames, others
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == 'darwin' else 1024)
            os.write(out, os.fsencode('%s %d %d 0 %d%s\n' % (state, position, memory, depth, stack)))
            # Counting a deep stack must leave the program most of the time, but not so much that a descent is missed.
            pause = max(0.005, (0.2 if depth > 1.05 * last_depth else 3) * (time.thread_time() - started))
            last_depth = depth

    main_thread = _thread.get_ident()
    _thread.start_new_thread(watch, ())

    # That thread gets its turn only at a call or the end of a loop, so it would miss a line such as `if x in items`.
    # This handler runs at once. PyPy's does not know the current line.
    if sys.implementation.name == 'cpython':
        faulthandler.register(signal.SIGPROF, out, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, 0.005, 0.005)
    else:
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
