#pragma once

#include <string>

struct ssl_st;

namespace boost::asio::ssl {
class context;
}

namespace dicehall::client::tls {

/// Trusts the authorities in a PEM file, instead of the system's. Throws BadInput.
void trust_only(const std::string& ca_file);

boost::asio::ssl::context& context();

/// Names the host in the handshake, and accepts no certificate for another.
void expect_host(ssl_st* connection, const std::string& host);

/// Why the peer's certificate was refused; empty if it was not.
std::string objection(const ssl_st* connection);

}  // namespace dicehall::client::tls
