// What all of the module shares: values in both languages, and errors that cross the ABI.
#pragma once

#include <fmt/format.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json.hpp"

namespace nb = nanobind;

namespace journeyman::python {

// A Python object that any thread may copy or drop without holding the GIL.
class Ref {
public:
    Ref() = default;
    // None gives an empty one.
    explicit Ref(nb::object object);

    explicit operator bool() const { return object_ != nullptr; }
    nb::handle operator*() const { return object_.get(); }

private:
    std::shared_ptr<PyObject> object_;
};

// Text need not be UTF-8, and goes back and forth as file names do.
nb::object to_python(std::string_view text);
nb::object to_python(const Json& json);
// Bytes become strings, and members that are None are left out.
Json from_python(nb::handle value);

// A tuple of a sequence's items, or null for anything else, such as an array of no dimensions.
nb::object items_of(nb::handle returned);

template <class Item>
nb::bytes bytes_of(const std::vector<Item>& items) {
    return nb::bytes(items.data(), items.size() * sizeof(Item));
}

// A member of the options, or else its type's default.
template <class Value = std::string>
Value member(const Json& options, const char* key) {
    return options.contains(key) ? options[key].get<Value>() : Value{};
}

using Texts = std::vector<std::string>;

template <class Value>
std::optional<Value> optional_member(const Json& options, const char* key) {
    return options.contains(key) ? std::optional(options[key].get<Value>()) : std::nullopt;
}

// From a path, or from a name and the content.
InputFile file_of(const Json& given);
std::vector<InputFile> files_of(const Json& options, const char* key);

// A member of the package's module `_errors`.
nb::object from_errors(const char* name);

// Writes the exception to `error`, and keeps it for the caller in Python to get back.
jm_status report_exception(const nb::python_error& exception, jm_sink error);

// Runs `work` with the GIL, for a function of the ABI.
template <class Work>
jm_status in_python(jm_sink error, Work&& work) noexcept {
    const nb::gil_scoped_acquire gil;
    return jm::guard(error, [&] {
        try {
            work();
        } catch (const nb::python_error& exception) {
            throw jm::Halt(report_exception(exception, error));
        }
    });
}

// Takes over a new reference from the C API, and throws if there is none.
inline nb::object checked(PyObject* result) {
    if (result == nullptr) [[unlikely]] {
        nb::raise_python_error();
    }
    return nb::steal(result);
}

void bind_call(nb::module_& module);
void bind_plugins(nb::module_& module);
void bind_solution_objects(nb::module_& module);
void bind_domain(nb::module_& module);
void bind_representations(nb::module_& module);
void bind_solve(nb::module_& module);
void bind_expert(nb::module_& module);
void bind_library(nb::module_& module);
void bind_store(nb::module_& module);

}  // namespace journeyman::python

template <>
struct nanobind::detail::type_caster<journeyman::Json> {
    NB_TYPE_CASTER(journeyman::Json, const_name("typing.Any"))

    bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
        try {
            value = journeyman::python::from_python(source);
            return true;
        } catch (...) {
            return false;
        }
    }

    static handle from_cpp(const journeyman::Json& json, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) {
        return journeyman::python::to_python(json).release();
    }
};
