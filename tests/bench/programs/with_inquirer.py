import inquirer
from question import OPTIONS, QUESTION

inquirer.prompt([inquirer.List("database", QUESTION, choices=list(OPTIONS), hints=OPTIONS)])
