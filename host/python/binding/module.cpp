// The module `journeyman._native`. Only the package calls it, and `_native.pyi` describes it.
#include "binding/fronts.hpp"
#include "binding/python.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "loader/crash_guard.hpp"
#include "output/front_choice.hpp"
#include "workers/worker_pool.hpp"

namespace journeyman::python {
namespace {

void raise_in_python(bool bad_input, std::string_view message) {
    const nb::object exception = from_errors("from_message")(bad_input, to_python(message));
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const BadInput& bad) {
        raise_in_python(true, bad.what());
    } catch (const BoundsUnmet& unmet) {
        raise_in_python(true, unmet.what());
    } catch (const Fault& fault) {
        raise_in_python(false, fault.what());
    } catch (const Interrupted&) {
        PyErr_SetNone(PyExc_KeyboardInterrupt);
    } catch (const PipeClosed&) {
        PyErr_SetNone(PyExc_BrokenPipeError);
    }
}

// Runs the command line in this process. `arguments` would start it again.
int run_command(const Json& words, const Json& program, const Json& arguments, nb::handle load) {
    static Texts kept = arguments;
    static std::vector<char*> pointers(kept.size() + 1);
    std::ranges::transform(kept, pointers.begin(), [](std::string& word) { return word.data(); });
    catch_crashes(pointers.data());
    run_within_python(program, [load] {
        const nb::gil_scoped_acquire gil;
        return nb::cast<Registry>(load());
    });
    const nb::gil_scoped_release released;
    return dispatch(words.get<Texts>());
}

void bind_all(nb::module_& module) {
    // Results may well live until the interpreter ends.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.attr("__version__") = JOURNEYMAN_VERSION;
    module.attr("DEFAULT_DATABASE") = default_database;
    module.attr("DEFAULT_RECORD_CAP") = default_record_cap;
    module.attr("MOST_OBJECTIVES") = jm::max_objectives;
    module.attr("MOST_THREADS") = max_threads;
    for (const auto bind :
         {bind_call, bind_plugins, bind_solution_objects, bind_domain, bind_representations,
          bind_solve, bind_expert, bind_fronts, bind_library, bind_store}) {
        bind(module);
    }
    module.def("command", run_command);
}

}  // namespace
}  // namespace journeyman::python

NB_MODULE(_native, module) { journeyman::python::bind_all(module); }
