#include "binding/python.hpp"

namespace journeyman::python {

Ref::Ref(nb::object object) {
    if (!object.is_none()) {
        object_.reset(object.release().ptr(), [](PyObject* dropped) {
            const nb::gil_scoped_acquire gil;
            Py_DECREF(dropped);
        });
    }
}

nb::object to_python(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

nb::object to_python(const Json& json) {
    if (json.is_object()) {
        nb::dict members;
        for (const auto& item : json.items()) {
            members[to_python(std::string_view(item.key()))] = to_python(item.value());
        }
        return members;
    }
    if (json.is_array()) {
        nb::list items;
        for (const Json& item : json) {
            items.append(to_python(item));
        }
        return items;
    }
    if (json.is_string()) {
        return to_python(std::string_view(json.get_ref<const std::string&>()));
    }
    if (json.is_number_float()) {
        return std::isfinite(json.get<double>()) ? nb::float_(json.get<double>()) : nb::none();
    }
    if (json.is_number()) {
        return nb::int_(json.get<std::int64_t>());
    }
    return json.is_boolean() ? nb::bool_(json.get<bool>()) : nb::none();
}

Json from_python(nb::handle value) {
    if (PyUnicode_Check(value.ptr())) {
        return from_python(
            checked(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape")));
    }
    if (PyBytes_Check(value.ptr())) {
        const auto bytes = nb::borrow<nb::bytes>(value);
        return std::string(bytes.c_str(), bytes.size());
    }
    if (PyBool_Check(value.ptr())) {
        return nb::cast<bool>(value);
    }
    if (PyLong_Check(value.ptr())) {
        return nb::cast<std::int64_t>(value);
    }
    if (PyFloat_Check(value.ptr())) {
        return nb::cast<double>(value);
    }
    if (PyDict_Check(value.ptr())) {
        Json members = Json::object();
        for (const auto [key, item] : nb::borrow<nb::dict>(value)) {
            if (!item.is_none()) {
                members[nb::cast<std::string>(key)] = from_python(item);
            }
        }
        return members;
    }
    Json items = Json::array();
    for (const nb::handle item : value) {
        items.push_back(from_python(item));
    }
    return items;
}

nb::object items_of(nb::handle returned) {
    if (PyFloat_Check(returned.ptr()) || PySequence_Check(returned.ptr()) == 0 ||
        PyUnicode_Check(returned.ptr())) {
        return {};
    }
    if (PyObject_Size(returned.ptr()) < 0) {
        PyErr_Clear();
        return {};
    }
    return checked(PySequence_Tuple(returned.ptr()));
}

InputFile file_of(const Json& given) {
    return given.is_string() ? read_file(given) : InputFile{given[0], given[1]};
}

std::vector<InputFile> files_of(const Json& options, const char* key) {
    std::vector<InputFile> files;
    std::ranges::transform(options[key], std::back_inserter(files), file_of);
    return files;
}

nb::object from_errors(const char* name) {
    return nb::module_::import_("journeyman._errors").attr(name);
}

jm_status report_exception(const nb::python_error& exception, jm_sink error) {
    const Json described = from_python(from_errors("to_message")(exception.value()));
    jm::Sink{error}(described[1].get<std::string>());
    return described[0].get<bool>() ? JM_BAD_INPUT : JM_FAULT;
}

}  // namespace journeyman::python
