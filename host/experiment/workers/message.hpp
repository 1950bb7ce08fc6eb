#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/json.hpp"

namespace journeyman {

// What passes between a coordinator and its workers. A job that fails is answered with `error`, and
// with `bad_input` if the user is the cause. One that is cut short is answered with `interrupted`.
struct Message {
    static Json decode_head(std::string_view bytes);
    // Says that a job's process died, and why.
    static Message loss(const std::string& cause) { return {{{"lost", cause}}, {}}; }

    // The body travels after it as it is, since it may have gigabytes.
    std::string encode_head() const;

    Json head = Json::object();
    std::string body;  // The image of a store, or nothing.
};

// Why the job failed, or nothing.
std::optional<std::string> failure_of(const Message& answer);
// Throws the failure, if any, as BadInput or Fault with `context` before it.
void expect_success(const Message& answer, const std::string& context);

// These return false when the other end of the socket has gone.
bool send_message(int socket, const Message& message);
bool receive_message(int socket, Message& message);

}  // namespace journeyman
