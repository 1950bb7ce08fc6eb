#include "store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <limits>

#include "common/errors.hpp"

namespace journeyman {
namespace {

constexpr int lock_wait_milliseconds = 60'000;

// SQLite reads a database in WAL mode only if it can make its log beside it, or is told that the
// file cannot change. A writer that is at work there has left a log.
bool is_sealed(const std::filesystem::path& file) {
    std::error_code unknown;
    const std::filesystem::path real = std::filesystem::canonical(file, unknown);
    return !unknown && access(real.parent_path().c_str(), W_OK) != 0 &&
           !std::filesystem::exists(real.string() + "-wal", unknown);
}

std::string immutable_uri(std::string_view file) {
    std::string uri = "file:";
    for (const unsigned char byte : file) {
        uri += fmt::format("%{:02X}", byte);
    }
    return uri + "?immutable=1";
}

}  // namespace

Database::Database(std::string path, bool create)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
    // An absolute path cannot be taken for a URI or for ":memory:".
    const std::string file = path_.empty() ? "" : std::filesystem::absolute(path_).string();
    sqlite3* opened = nullptr;
    const int status =
        !create && is_sealed(file)
            ? sqlite3_open_v2(immutable_uri(file).c_str(), &opened,
                              SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr)
            : sqlite3_open_v2(
                  file.c_str(), &opened,
                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0),
                  nullptr);
    handle_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, lock_wait_milliseconds);
}

Database Database::in_memory(std::string_view image) {
    Database database = temporary();
    auto* bytes = static_cast<unsigned char*>(sqlite3_malloc64(image.size() + 1));
    if (bytes == nullptr) {
        throw std::bad_alloc();
    }
    std::ranges::copy(image, bytes);
    const auto size = static_cast<sqlite3_int64>(image.size());
    database.check(
        sqlite3_deserialize(database.handle_.get(), "main", bytes, size, size,
                            SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
    return database;
}

std::string Database::image() {
    sqlite3_int64 size = 0;
    const auto* bytes = sqlite3_serialize(handle_.get(), "main", &size, SQLITE_SERIALIZE_NOCOPY);
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

void Database::check(int status) const {
    if (status == SQLITE_OK) [[likely]] {
        return;
    }
    if (status == SQLITE_NOMEM) {
        throw std::bad_alloc();
    }
    std::string cause = sqlite3_errmsg(handle_.get());
    if (const int error = sqlite3_system_errno(handle_.get());
        error != 0 && (status == SQLITE_CANTOPEN || status == SQLITE_IOERR)) {
        cause += fmt::format(" ({})", std::strerror(error));
    }
    throw BadInput(fmt::format("{}: {}", path_.empty() ? "the temporary database" : path_, cause));
}

void Database::execute(const std::string& script) {
    check(sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

void Database::execute_patiently(const std::string& script) {
    constexpr int pause = 20;
    for (int waited = 0;; waited += sqlite3_sleep(pause)) {
        const int status = sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr);
        if (status != SQLITE_BUSY || waited >= lock_wait_milliseconds) {
            check(status);
            return;
        }
    }
}

Statement Database::prepare(std::string_view sql) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                             nullptr));
    return {*this, prepared};
}

Statement::Statement(Database& database, sqlite3_stmt* handle)
    : database_(&database), handle_(handle, sqlite3_finalize) {}

bool Statement::next() {
    const int status = sqlite3_step(handle_.get());
    if (status == SQLITE_ROW) {
        return true;
    }
    bound_ = 0;
    database_->check(sqlite3_reset(handle_.get()));
    return false;
}

void Statement::run() {
    while (next()) {
    }
}

int Statement::columns() const { return sqlite3_column_count(handle_.get()); }

std::string Statement::name(int column) const { return sqlite3_column_name(handle_.get(), column); }

Statement::Type Statement::type(int column) const {
    switch (sqlite3_column_type(handle_.get(), column)) {
        case SQLITE_NULL:
            return Type::null;
        case SQLITE_INTEGER:
            return Type::integer;
        case SQLITE_FLOAT:
            return Type::real;
        default:
            return Type::text;
    }
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const {
    return type(column) == Type::null ? std::numeric_limits<double>::quiet_NaN()
                                      : sqlite3_column_double(handle_.get(), column);
}

std::string Statement::text(int column) const {
    const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
    return data != nullptr ? std::string(data, sqlite3_column_bytes(handle_.get(), column)) : "";
}

void Statement::bind_next(std::nullopt_t) {
    database_->check(sqlite3_bind_null(handle_.get(), ++bound_));
}

void Statement::bind_next(double value) {
    database_->check(sqlite3_bind_double(handle_.get(), ++bound_, value));
}

void Statement::bind_next(std::string_view value) {
    database_->check(sqlite3_bind_text64(handle_.get(), ++bound_, value.empty() ? "" : value.data(),
                                         value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind_next(Bytes value) {
    const std::string_view bytes = value.content;
    database_->check(sqlite3_bind_blob64(handle_.get(), ++bound_, bytes.empty() ? "" : bytes.data(),
                                         bytes.size(), SQLITE_TRANSIENT));
}

Statement& Statement::bind_row(const Statement& other, int first) {
    for (int column = first; column < other.columns(); ++column) {
        database_->check(sqlite3_bind_value(handle_.get(), ++bound_,
                                            sqlite3_column_value(other.handle_.get(), column)));
    }
    return *this;
}

void Statement::bind_integer(std::int64_t value) {
    database_->check(sqlite3_bind_int64(handle_.get(), ++bound_, value));
}

Transaction::Transaction(Database& database) : database_(database) {
    database_.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
    if (sqlite3_get_autocommit(database_.handle_.get()) == 0) {
        sqlite3_exec(database_.handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Transaction::commit() { database_.execute("COMMIT"); }

}  // namespace journeyman
