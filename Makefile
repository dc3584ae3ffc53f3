# The work is done by npm; see package.json.
.PHONY: all test clean

all: node_modules
	npm run build

test: node_modules
	npm test

clean:
	rm -rf dist site coverage

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch node_modules
