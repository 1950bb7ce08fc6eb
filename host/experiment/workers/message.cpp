#include "workers/message.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

#include "common/errors.hpp"

namespace journeyman {
namespace {

using Length = std::uint64_t;

std::string_view bytes_of(const Length& length) {
    return {reinterpret_cast<const char*>(&length), sizeof length};
}

// Repeats a call that may move only some of the bytes.
template <class Transfer>
bool transfer_all(std::size_t size, Transfer transfer) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = transfer(done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? count : 0;
    }
    return true;
}

bool send_all(int socket, std::string_view bytes) {
    return transfer_all(bytes.size(), [&](std::size_t done) {
        return send(socket, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL);
    });
}

bool receive_all(int socket, char* bytes, std::size_t size) {
    return transfer_all(
        size, [&](std::size_t done) { return recv(socket, bytes + done, size - done, 0); });
}

bool send_bytes(int socket, std::string_view bytes) {
    return send_all(socket, bytes_of(bytes.size())) && send_all(socket, bytes);
}

bool receive_bytes(int socket, std::string& bytes) {
    Length length = 0;
    if (!receive_all(socket, reinterpret_cast<char*>(&length), sizeof length)) {
        return false;
    }
    bytes.resize(length);
    return receive_all(socket, bytes.data(), length);
}

}  // namespace

// MessagePack, unlike JSON text, carries infinities and file names that are not UTF-8.
std::string Message::encode_head() const {
    std::string packed;
    Json::to_msgpack(head, packed);
    return packed;
}

Json Message::decode_head(std::string_view bytes) { return Json::from_msgpack(bytes); }

std::optional<std::string> failure_of(const Message& answer) {
    for (const char* key : {"error", "lost"}) {
        if (answer.head.contains(key)) {
            return answer.head[key].get<std::string>();
        }
    }
    return std::nullopt;
}

void expect_success(const Message& answer, const std::string& context) {
    if (const std::optional<std::string> cause = failure_of(answer)) {
        if (answer.head.contains("bad_input")) {
            throw BadInput(context + ": " + *cause);
        }
        throw Fault(context + ": " + *cause);
    }
}

bool send_message(int socket, const Message& message) {
    return send_bytes(socket, message.encode_head()) && send_bytes(socket, message.body);
}

bool receive_message(int socket, Message& message) {
    std::string head;
    if (!receive_bytes(socket, head) || !receive_bytes(socket, message.body)) {
        return false;
    }
    message.head = Message::decode_head(head);
    return true;
}

}  // namespace journeyman
