#include "binding/call.hpp"

#include <boost/scope/scope_exit.hpp>
#include <future>

namespace journeyman::python {
namespace {

constexpr std::chrono::milliseconds signal_interval(20);

thread_local const Call* call_on_this_thread = nullptr;

bool has_ended(const std::future<void>& work) {
    const nb::gil_scoped_release released;
    return work.wait_for(signal_interval) == std::future_status::ready;
}

}  // namespace

void Call::run(bool calls_python, const std::function<void()>& work) {
    const boost::scope::scope_exit restore(
        [outer = std::exchange(call_on_this_thread, this)] { call_on_this_thread = outer; });
    if (calls_python) {
        const nb::gil_scoped_release released;
        work();
    } else {
        std::future<void> done = std::async(std::launch::async, work);
        while (!has_ended(done)) {
            try {
                if (PyErr_CheckSignals() != 0) {
                    nb::raise_python_error();
                }
            } catch (const nb::python_error& exception) {
                if (!is_interrupt(exception)) {
                    fail();
                }
            }
        }
        done.get();
    }
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

bool Call::is_interrupt(const nb::python_error& exception) {
    if (call_on_this_thread == nullptr || !exception.matches(PyExc_KeyboardInterrupt)) {
        return false;
    }
    call_on_this_thread->cancellation_.cancel();
    return true;
}

Warn Call::warn() {
    return [this](const std::string& warning) {
        const std::scoped_lock lock(mutex_);
        warnings_.push_back(warning);
    };
}

Json Call::warnings() {
    const std::scoped_lock lock(mutex_);
    return warnings_;
}

void Call::show(const Progress& progress) {
    const nb::gil_scoped_acquire gil;
    try {
        (*show_)(std::clamp(progress.share_done, 0.0, 1.0), Json(progress.text));
    } catch (const nb::python_error&) {
        fail();
    }
}

// The GIL guards `failure_`.
void Call::fail() {
    cancellation_.cancel();
    if (!failure_) {
        failure_ = std::current_exception();
    }
}

void bind_call(nb::module_& module) {
    nb::class_<Call>(module, "Call")
        .def(nb::init<nb::object>(), nb::arg("show").none())
        .def("cancel", [](const Call& call) { call.cancellation().cancel(); })
        .def_prop_ro("cancelled", [](const Call& call) { return call.cancellation().cancelled(); })
        .def_prop_ro("warnings", &Call::warnings);
}

}  // namespace journeyman::python
