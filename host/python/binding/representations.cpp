// The domains of `Permutation` and `Integers`, whose heuristics are native.
#include "binding/call.hpp"
#include "binding/plugins.hpp"
#include "representations/domain.hpp"

namespace journeyman::python {
namespace {

using representations::Items;

[[noreturn]] void throw_failure(jm_status status, const std::string& message) {
    if (status == JM_BAD_INPUT) {
        throw jm::BadInput(message);
    }
    throw std::runtime_error(message);
}

// The user's objective and violation, from the package's `_Functions`.
class UserFunctions {
public:
    explicit UserFunctions(const nb::object& functions)
        : functions_(functions),
          objective_(functions.attr("objective")),
          violation_(functions.attr("violation")),
          new_array_(functions.attr("new_array")),
          count_(nb::len(nb::list(functions.attr("objectives")))),
          compiled_(std::bit_cast<Compiled>(nb::cast<std::uintptr_t>(functions.attr("address")))) {}

    static bool call(void* user, const std::int64_t* items, std::size_t size, double* values) {
        const auto& self = *static_cast<const UserFunctions*>(user);
        // Compiled code only says that it failed. Python then raises the exception itself.
        return (self.compiled_ != nullptr && self.compiled_(items, values) != 0) ||
               self.interpret({items, size}, values);
    }

private:
    using Compiled = std::int32_t (*)(const std::int64_t* items, double* values);

    bool interpret(std::span<const std::int64_t> items, double* values) const {
        const nb::gil_scoped_acquire gil;
        try {
            const std::vector<double> objectives =
                numbers_from("objective", objective_, items, count_);
            std::ranges::copy(objectives, values);
            if (violation_) {
                values[count_] = 0;
                for (const double amount : numbers_from("violation", violation_, items, 0)) {
                    values[count_] += amount < 0 ? 0 : amount;
                }
            }
            return true;
        } catch (const nb::python_error& exception) {
            if (Call::is_interrupt(exception)) {
                return false;
            }
            std::string message;
            const jm_status status = report_exception(exception, jm::append_to(message));
            throw_failure(status, message);
        }
    }

    // Each call gets an array of its own, which it may change or keep. A `count` of 0 is any.
    std::vector<double> numbers_from(const char* name, const Ref& function,
                                     std::span<const std::int64_t> items, std::size_t count) const {
        const nb::object array = checked(PyObject_CallNoArgs((*new_array_).ptr()));
        Py_buffer buffer;
        if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) {
            nb::raise_python_error();
        }
        std::ranges::copy(items, static_cast<std::int64_t*>(buffer.buf));
        PyBuffer_Release(&buffer);
        const nb::object returned = (*function)(array);
        const nb::object several = items_of(returned);
        std::vector<double> numbers(several ? nb::len(several) : 1);
        for (std::size_t k = 0; k < numbers.size() && PyErr_Occurred() == nullptr; ++k) {
            numbers[k] =
                PyFloat_AsDouble(several ? PyTuple_GetItem(several.ptr(), k) : returned.ptr());
        }
        if (PyErr_Occurred() != nullptr || (count > 0 && numbers.size() != count)) {
            PyErr_Clear();
            (*functions_).attr("refuse")(name, returned, count);
        }
        return numbers;
    }

    Ref functions_;
    Ref objective_;
    Ref violation_;
    Ref new_array_;
    std::size_t count_;
    Compiled compiled_;
};

representations::Problem problem_in(const jm::LoadRequest& request) {
    representations::Problem problem;
    std::string message;
    const jm_status status = in_python(jm::append_to(message), [&] {
        const std::string_view content = jm::only(request.files).content;
        const nb::object functions = static_cast<const PythonPlugin*>(request.user)
                                         ->hooks()(nb::bytes(content.data(), content.size()));
        problem.lower = nb::cast<Items>(functions.attr("lower"));
        problem.upper = nb::cast<Items>(functions.attr("upper"));
        for (const Json& objective : from_python(functions.attr("objectives"))) {
            problem.objectives.push_back(
                {objective[0], "", objective[1].get<bool>() ? JM_MAXIMISE : JM_MINIMISE});
        }
        problem.constrained = !functions.attr("violation").is_none();
        problem.function = UserFunctions::call;
        problem.user = std::make_shared<UserFunctions>(functions);
    });
    if (status != JM_OK) {
        throw_failure(status, message);
    }
    return problem;
}

template <class Representation>
struct RepresentedDomain : representations::Domain<Representation> {
    static jm::DomainAbout about() { return {{}, "", "sol|txt"}; }
    explicit RepresentedDomain(const jm::LoadRequest& request)
        : representations::Domain<Representation>(problem_in(request)) {}
};

// It has the tables of a native domain, and the name and recommendation that Python gives.
class RepresentationPlugin : public PythonPlugin {
public:
    RepresentationPlugin(const jm_plugin* native, Json about, nb::object load)
        : PythonPlugin(std::move(about), JM_DOMAIN, std::move(load)),
          native_(native),
          core_(*static_cast<const jm_domain*>(native->table(JM_TEXT(JM_TABLE_DOMAIN)))) {
        core_.recommended_solver = text_fact("recommended_solver");
    }

private:
    const void* table(std::string_view name) const override {
        return name == JM_TABLE_DOMAIN ? &core_ : native_->table(jm::text(name));
    }

    const jm_plugin* native_;
    jm_domain core_;
};

}  // namespace

void bind_representations(nb::module_& module) {
    module.attr("MOST_ITEMS") = representations::most_items;
    module.attr("LARGEST_BOUND") = representations::largest_bound;
    module.def("representation_plugin", [](bool permutation, Json about, nb::object load) {
        const jm_plugin* native =
            permutation ? jm::domain_plugin<RepresentedDomain<representations::Permutation>>()
                        : jm::domain_plugin<RepresentedDomain<representations::Integers>>();
        return PythonPlugin::share(
            std::make_shared<RepresentationPlugin>(native, std::move(about), std::move(load)));
    });
}

}  // namespace journeyman::python
