// Text, views and errors for plugins written in C++17 or later.
#pragma once

#include <cstddef>
#include <exception>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "journeyman/abi/base.h"

namespace jm {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr std::size_t max_objectives = JM_MAX_OBJECTIVES;

inline std::string_view view(jm_text text) { return {text.data, text.length}; }
inline jm_text text(std::string_view view) { return {view.data(), view.size()}; }

// A view of an array that somebody else owns.
template <class T>
class Span {
public:
    Span() = default;
    Span(T* data, std::size_t size) : data_(data), size_(size) {}
    template <class Container, class = decltype(std::declval<Container&>().data())>
    Span(Container&& container)  // NOLINT(bugprone-forwarding-reference-overload)
        : data_(container.data()), size_(container.size()) {}

    T* data() const { return data_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() const { return data_; }
    T* end() const { return data_ + size_; }
    T& operator[](std::size_t index) const { return data_[index]; }

private:
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

// A view of a file that the host has read.
struct File {
    std::string_view name;
    std::string_view content;
    const jm_matrix* array = nullptr;  // Its numbers, if it is an array. See jm_array.

    static File of(const jm_file& file) { return {view(file.name), view(file.content)}; }
};

// Passes messages to the host, one per call. A default one drops them.
class Sink {
public:
    Sink() = default;
    explicit Sink(jm_sink sink) : sink_(sink) {}

    void operator()(std::string_view message) const {
        if (sink_.write != nullptr) {
            sink_.write(sink_.state, text(message));
        }
    }

private:
    jm_sink sink_{};
};

// Sinks that store what they receive. The target must outlive them.
inline jm_sink append_to(std::string& target) {
    return {&target,
            [](void* state, jm_text piece) { *static_cast<std::string*>(state) += view(piece); }};
}
inline jm_sink collect_in(std::vector<std::string>& target) {
    return {&target, [](void* state, jm_text piece) {
                static_cast<std::vector<std::string>*>(state)->emplace_back(view(piece));
            }};
}

// Throw this for the user's mistakes. Any other exception counts as the plugin's fault.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    BadInput(std::string_view file, std::size_t line, std::string_view cause)
        : std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " +
                             std::string(cause)) {}
};

// Unwinds a plugin when the host ends its work: the budget is spent, or a call has failed.
class Halt : public std::exception {
public:
    explicit Halt(jm_status status) : status_(status) {}
    jm_status status() const { return status_; }
    const char* what() const noexcept override { return "halted by the host"; }

private:
    jm_status status_;
};

inline void check(jm_status status) {
    if (status != JM_OK) {
        throw Halt(status);
    }
}

// Runs `work`, and turns what it throws into a status and a message.
template <class Work>
jm_status guard(jm_sink error, Work&& work) noexcept {
    try {
        work();
        return JM_OK;
    } catch (const Halt& halt) {
        return halt.status();
    } catch (const BadInput& bad) {
        Sink{error}(bad.what());
        return JM_BAD_INPUT;
    } catch (const std::exception& fault) {
        Sink{error}(fault.what());
        return JM_FAULT;
    } catch (...) {
        Sink{error}("an exception of unknown type");
        return JM_FAULT;
    }
}

// The items of a list such as "a|b|c".
inline std::vector<std::string> split(std::string_view list, char separator = '|') {
    std::vector<std::string> items;
    while (!list.empty()) {
        const std::size_t end = list.find(separator);
        items.emplace_back(list.substr(0, end));
        list.remove_prefix(end == std::string_view::npos ? list.size() : end + 1);
    }
    return items;
}

}  // namespace jm
