"""Exit with 0 if /health on this port says that all is well. The image has no curl, and urllib would ask a proxy."""

import sys
from http.client import HTTPConnection

connection = HTTPConnection("127.0.0.1", int(sys.argv[1]))
connection.request("GET", "/health")
response = connection.getresponse()
print(response.read().decode())
sys.exit(response.status != 200)
