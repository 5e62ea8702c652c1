#include <iostream>

#include "server/asyncapi/document.hpp"

int main() {
  return (std::cout << dicehall::asyncapi::document()).flush() ? 0 : 1;
}
