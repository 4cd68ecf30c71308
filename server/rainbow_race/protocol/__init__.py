"""What travels over the WebSocket, as structs. The client's types are generated from them."""
