#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/json.hpp"

namespace journeyman {

// What passes between a coordinator and its workers. A job that fails is answered with `error`, and
// with `bad_input` if the user is the cause.
struct Message {
    static Message decode(std::string_view bytes);
    // Says that a job's process died, and why.
    static Message loss(const std::string& cause) { return {{{"lost", cause}}, {}}; }

    std::string encode() const;

    Json head = Json::object();
    std::string body;  // The image of a store, or nothing.
};

// Why the job failed, or nothing.
std::optional<std::string> failure_of(const Message& answer);
// Throws the failure, if any, as BadInput or Fault with `context` before it.
void expect_success(const Message& answer, const std::string& context);

// These return false when the other end of the socket has gone.
bool send_bytes(int socket, std::string_view bytes);
bool receive_bytes(int socket, std::string& bytes);

}  // namespace journeyman
