#include "binding/solution_objects.hpp"

#include <cstring>

namespace journeyman::python {
namespace {

// Deeper objects are left to Python, which has a limit of its own.
constexpr int deepest = 40;

// These are set once, and last as long as the interpreter.
struct {
    nb::handle array;
    nb::handle scalar;
    nb::handle deepcopy;
    nb::handle is_plain;
    nb::handle copy_name;
    nb::handle members_name;
    nb::handle new_name;
    nb::handle equal_name;
    nb::handle object_equal;
    nb::handle keep_order;
} known;

bool is_of(nb::handle object, PyTypeObject& type) { return Py_IS_TYPE(object.ptr(), &type); }

bool is_immutable(nb::handle object) {
    return is_of(object, PyLong_Type) || is_of(object, PyFloat_Type) ||
           is_of(object, PyUnicode_Type) || is_of(object, PyBool_Type) || object.is_none() ||
           PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(known.scalar.ptr()));
}

// The bytes of an array of numbers. It is false for anything else.
class ArrayBytes {
public:
    explicit ArrayBytes(nb::handle object)
        : held_(object.type().is(known.array) &&
                PyObject_GetBuffer(object.ptr(), &view_, PyBUF_RECORDS_RO) == 0) {
        PyErr_Clear();
    }
    ~ArrayBytes() {
        if (held_) {
            PyBuffer_Release(&view_);
        }
    }
    ArrayBytes(const ArrayBytes&) = delete;
    ArrayBytes& operator=(const ArrayBytes&) = delete;

    explicit operator bool() const { return held_ && std::strchr(view_.format, 'O') == nullptr; }
    bool is_contiguous() const { return PyBuffer_IsContiguous(&view_, 'C') != 0; }
    bool operator==(const ArrayBytes& other) const {
        return std::strcmp(view_.format, other.view_.format) == 0 &&
               std::ranges::equal(shape(), other.shape()) &&
               std::memcmp(view_.buf, other.view_.buf, view_.len) == 0;
    }

private:
    std::span<const Py_ssize_t> shape() const {
        return {view_.shape, static_cast<std::size_t>(view_.ndim)};
    }

    Py_buffer view_{};
    bool held_;
};

class Copier {
public:
    explicit Copier(nb::handle shared) : shared_(shared) {}

    nb::object copy(nb::handle object, int depth) {
        if (is_immutable(object) || object.is(shared_)) {
            return nb::borrow(object);
        }
        if (const auto found = copies_.find(object.ptr()); depth > 0 && found != copies_.end()) {
            return found->second;
        }
        if (depth < deepest && !memo_) {
            if (nb::object made = copy_quickly(object, depth + 1)) {
                return made;
            }
        }
        // From here on Python's memo is the only one, so that what is shared stays so.
        if (!memo_) {
            memo_ = nb::dict();
            memo_[id_of(shared_.ptr())] = shared_;
            for (const auto& [original, made] : copies_) {
                memo_[id_of(original)] = made;
            }
        }
        return known.deepcopy(object, memo_);
    }

private:
    static nb::object id_of(PyObject* object) { return checked(PyLong_FromVoidPtr(object)); }

    // A copy is remembered only where a part of it may yet refer to it, or it is a part itself.
    void remember(nb::handle original, const nb::object& made) {
        if (memo_) {
            memo_[id_of(original.ptr())] = made;
        }
        copies_.emplace(original.ptr(), made);
    }

    // Null for what it does not know.
    nb::object copy_quickly(nb::handle object, int depth) {
        nb::object made;
        if (is_of(object, PyList_Type)) {
            made = checked(PyList_GetSlice(object.ptr(), 0, PY_SSIZE_T_MAX));
            copy_items(object, made, depth);
        } else if (ArrayBytes(object)) {
            made = object.attr(known.copy_name)(known.keep_order);
        } else if (is_of(object, PyTuple_Type)) {
            made = checked(PySequence_List(object.ptr()));
            made = copy_items({}, made, depth) ? checked(PyList_AsTuple(made.ptr()))
                                               : nb::borrow(object);
        } else if (is_of(object, PySet_Type) && has_immutable_items(object)) {
            made = checked(PySet_New(object.ptr()));
        } else if (is_of(object, PyDict_Type) && has_immutable_items(object)) {
            made = checked(PyDict_Copy(object.ptr()));
            copy_values(object, made, made, depth);
        } else if (known.is_plain(object.type()).is(Py_True)) {
            made = object.type().attr(known.new_name)(object.type());
            const nb::object members = made.attr(known.members_name);
            if (PyDict_Update(members.ptr(), nb::getattr(object, known.members_name).ptr()) != 0) {
                nb::raise_python_error();
            }
            copy_values(object, made, members, depth);
        }
        if (made && depth > 1) {
            remember(object, made);
        }
        return made;
    }

    // Of a dict, its keys. Tuples are common among those.
    static bool has_immutable_items(nb::handle container) {
        for (const nb::handle item : container) {  // NOLINT(readability-use-anyofallof)
            if (!is_immutable(item) && !(is_of(item, PyTuple_Type) && has_immutable_items(item))) {
                return false;
            }
        }
        return true;
    }

    // Returns whether any item was replaced.
    bool copy_items(nb::handle original, const nb::object& list, int depth) {
        bool replaced = false;
        for (Py_ssize_t index = 0, size = PyList_Size(list.ptr()); index < size; ++index) {
            if (const nb::handle item = PyList_GetItem(list.ptr(), index); !is_immutable(item)) {
                if (original) {
                    remember(std::exchange(original, {}), list);
                }
                nb::object made = copy(item, depth);
                replaced = replaced || !made.is(item);
                PyList_SetItem(list.ptr(), index, made.release().ptr());
            }
        }
        return replaced;
    }

    void copy_values(nb::handle original, const nb::object& made, nb::handle values, int depth) {
        PyObject* key = nullptr;
        PyObject* value = nullptr;
        for (Py_ssize_t place = 0; PyDict_Next(values.ptr(), &place, &key, &value) != 0;) {
            if (!is_immutable(value)) {
                if (original) {
                    remember(std::exchange(original, {}), made);
                }
                values[key] = copy(value, depth);
            }
        }
    }

    nb::handle shared_;
    std::unordered_map<PyObject*, nb::object> copies_;
    nb::object memo_;
};

bool equal_at(nb::handle a, nb::handle b, int depth);

bool have_equal_items(nb::handle a, nb::handle b, int depth) {
    const Py_ssize_t size = PySequence_Size(a.ptr());
    const auto item = PyList_Check(a.ptr()) ? PyList_GetItem : PyTuple_GetItem;
    bool same = size == PySequence_Size(b.ptr());
    for (Py_ssize_t index = 0; same && index < size; ++index) {
        same = equal_at(item(a.ptr(), index), item(b.ptr(), index), depth);
    }
    return same;
}

bool have_equal_values(nb::handle a, nb::handle b, int depth) {
    bool same = PyDict_Size(a.ptr()) == PyDict_Size(b.ptr());
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t place = 0; same && PyDict_Next(a.ptr(), &place, &key, &value) != 0;) {
        PyObject* other = PyDict_GetItem(b.ptr(), key);
        same = other != nullptr && equal_at(value, other, depth);
    }
    return same;
}

bool equal_at(nb::handle a, nb::handle b, int depth) {
    if (a.is(b)) {
        return true;
    }
    if (is_immutable(a) && is_immutable(b)) {
        return a.equal(b);
    }
    if (!a.type().is(b.type()) || depth > deepest) {
        return false;
    }
    if (PyList_Check(a.ptr()) || PyTuple_Check(a.ptr())) {
        return have_equal_items(a, b, depth + 1);
    }
    if (PyDict_Check(a.ptr())) {
        return have_equal_values(a, b, depth + 1);
    }
    if (a.type().is(known.array)) {
        const ArrayBytes first(a);
        const ArrayBytes second(b);
        return first && second && first.is_contiguous() && second.is_contiguous()
                   ? first == second
                   : equal_at(a.attr("tolist")(), b.attr("tolist")(), depth + 1);
    }
    if (!nb::getattr(a.type(), known.equal_name).is(known.object_equal)) {
        try {
            return a.equal(b);
        } catch (const nb::python_error& failure) {
            // As a dataclass's does that holds arrays.
            if (!failure.matches(PyExc_Exception)) {
                throw;
            }
        }
    }
    return nb::hasattr(a, known.members_name) &&
           equal_at(a.attr(known.members_name), b.attr(known.members_name), depth + 1);
}

nb::handle interned(const char* name) {
    return checked(PyUnicode_InternFromString(name)).release();
}

nb::handle imported(const char* module, const char* name) {
    return nb::getattr(nb::module_::import_(module), name).release();
}

}  // namespace

nb::object deep_copy(nb::handle object, nb::handle shared) {
    return Copier(shared).copy(object, 0);
}

bool deep_equal(nb::handle a, nb::handle b) { return equal_at(a, b, 0); }

void bind_solution_objects(nb::module_& module) {
    known = {imported("numpy", "ndarray"),
             imported("numpy", "number"),
             imported("copy", "deepcopy"),
             imported("journeyman._plain", "is_plain"),
             interned("copy"),
             interned("__dict__"),
             interned("__new__"),
             interned("__eq__"),
             nb::getattr(imported("builtins", "object"), "__eq__").release(),
             interned("K")};
    module.def("copy", deep_copy, nb::arg("solution").none(), nb::arg("shared").none());
    module.def("equal", deep_equal, nb::arg("a").none(), nb::arg("b").none());
}

}  // namespace journeyman::python
