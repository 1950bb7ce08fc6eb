// How a C++ plugin describes itself and reads its settings.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "journeyman/abi/domain.h"
#include "journeyman/base.hpp"

namespace jm {

// Declarations of parameters. They keep pointers to their text, so pass literals. A default is
// written as a user would type it; "" means none.
using Parameters = std::vector<jm_parameter>;

namespace parameter {

inline jm_parameter of_type(std::uint32_t type, const char* key, const char* default_value,
                            const char* help) {
    return {sizeof(jm_parameter), type, text(key), text(help), text(default_value), {}, 0, 0, 0};
}
inline jm_parameter boolean(const char* key, bool default_value, const char* help) {
    return of_type(JM_BOOLEAN, key, default_value ? "true" : "false", help);
}
inline jm_parameter real(const char* key, const char* default_value, double minimum, double maximum,
                         const char* help) {
    jm_parameter declared = of_type(JM_REAL, key, default_value, help);
    declared.minimum = minimum;
    declared.maximum = maximum;
    return declared;
}
inline jm_parameter integer(const char* key, const char* default_value, double minimum,
                            double maximum, const char* help) {
    jm_parameter declared = real(key, default_value, minimum, maximum, help);
    declared.type = JM_INTEGER;
    return declared;
}
inline jm_parameter choice(const char* key, const char* default_value, const char* choices,
                           const char* help) {
    jm_parameter declared = of_type(JM_CHOICE, key, default_value, help);
    declared.choices = text(choices);
    return declared;
}
inline jm_parameter string(const char* key, const char* default_value, const char* help) {
    return of_type(JM_STRING, key, default_value, help);
}
inline jm_parameter file(const char* key, const char* help) {
    return of_type(JM_FILE, key, "", help);
}
// For a trainer: one file or several.
inline jm_parameter files(const char* key, const char* help) {
    jm_parameter declared = file(key, help);
    declared.traits = JM_SEVERAL_FILES;
    return declared;
}
inline jm_parameter search_only(jm_parameter declared) {
    declared.traits |= JM_SEARCH_ONLY;
    return declared;
}

}  // namespace parameter

// A view of checked values. It and its text live only during the call that received it.
class Settings {
public:
    explicit Settings(jm_settings settings, Span<const jm_array> arrays = {})
        : settings_(settings), arrays_(arrays) {}

    // Whether there is a value at all, and whether the user chose it.
    bool has(std::string_view key) const { return find(key).text.length != 0; }
    bool given(std::string_view key) const { return find(key).given != 0; }

    bool boolean(std::string_view key) const { return find(key).number != 0; }
    double real(std::string_view key) const { return find(key).number; }
    std::int64_t integer(std::string_view key) const {
        return static_cast<std::int64_t>(find(key).number);
    }
    std::string_view string(std::string_view key) const { return view(find(key).text); }
    // The enumerators must stand in the order of the choices.
    template <class Enum>
    Enum choice(std::string_view key) const {
        return static_cast<Enum>(integer(key));
    }
    File file(std::string_view key) const {
        File found{string(key), view(find(key).content)};
        for (const jm_array& array : arrays_) {
            if (array.file == JM_NO_FILE && view(array.name) == key) {
                found.array = &array.matrix;
            }
        }
        return found;
    }
    std::vector<File> files(std::string_view key) const {
        std::vector<File> found;
        for (std::uint64_t i = 0; i < settings_.count; ++i) {
            if (view(item(i).key) == key && item(i).given != 0) {
                found.push_back({view(item(i).text), view(item(i).content)});
            }
        }
        return found;
    }

private:
    const jm_setting& item(std::uint64_t index) const {
        const auto* bytes = reinterpret_cast<const char*>(settings_.items);
        return *reinterpret_cast<const jm_setting*>(bytes + index * settings_.items->size);
    }
    const jm_setting& find(std::string_view key) const {
        for (std::uint64_t i = 0; i < settings_.count; ++i) {
            if (view(item(i).key) == key) {
                return item(i);
            }
        }
        throw std::logic_error("the parameter '" + std::string(key) + "' is not declared");
    }

    jm_settings settings_;
    Span<const jm_array> arrays_;
};

struct About {
    const char* name = "";
    const char* summary = "";
    Parameters parameters;
    const char* version = "1.0";
};

namespace detail {

inline jm_parameters list(const Parameters& parameters) {
    return {parameters.data(), parameters.size()};
}

// Null if the plugin throws while it describes itself, which it does only once.
// Hidden in its own right, or GCC exports the guard of its static.
template <class Adapter>
__attribute__((visibility("hidden"))) const jm_plugin* entry_point(std::uint32_t kind) noexcept {
    const jm_plugin* described = nullptr;
    guard({}, [&] {
        const About& about = Adapter::about().plugin;
        Adapter::find({});
        static const jm_plugin plugin{sizeof(jm_plugin),
                                      JM_ABI_MAJOR,
                                      JM_ABI_MINOR,
                                      kind,
                                      text(about.name),
                                      text(about.version),
                                      text(about.summary),
                                      list(about.parameters),
                                      Adapter::find,
                                      nullptr,
                                      nullptr};
        described = &plugin;
    });
    return described;
}

// Whether Member<T> is well formed, which is how the adapters find optional members.
template <template <class> class Member, class T, class = void>
inline constexpr bool has = false;
template <template <class> class Member, class T>
inline constexpr bool has<Member, T, std::void_t<Member<T>>> = true;

}  // namespace detail

}  // namespace jm
