#pragma once

#include <exception>
#include <functional>
#include <mutex>

#include "binding/python.hpp"
#include "library/control.hpp"
#include "output/outcomes.hpp"

namespace journeyman::python {

// One long call from Python, with its cancellation, progress and warnings.
class Call {
public:
    // `show` is None, or a function of the share that is done and a line of text.
    explicit Call(nb::object show) : show_(std::move(show)) {}

    // Does the work without the GIL. Python runs its signal handlers only between the main
    // thread's bytecodes, so work that `calls_python` stays on this thread, and other work gets a
    // thread of its own while this one looks for signals.
    void run(bool calls_python, const std::function<void()>& work);

    // Whether the exception is a KeyboardInterrupt within `run`, which it then cancels.
    static bool is_interrupt(const nb::python_error& exception);

    template <class Status>
    Control<Status> control() {
        Control<Status> made{cancellation_, nullptr, warn()};
        if (show_) {
            made.progress = [this](const Status& status) { show(progress_of(status)); };
        }
        return made;
    }

    Warn warn();
    const CancellationToken& cancellation() const { return cancellation_; }
    Json warnings();

private:
    void show(const Progress& progress);
    void fail();

    Ref show_;
    CancellationToken cancellation_;
    std::mutex mutex_;
    Texts warnings_;
    std::exception_ptr failure_;  // Of a signal handler, or of `show_`.
};

}  // namespace journeyman::python
